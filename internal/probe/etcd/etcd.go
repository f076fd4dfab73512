// Package etcd asks an etcd for its members and their health. It reads no key, and changes nothing.
package etcd

import (
	"crypto/tls"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// Member is an entry in etcd's list. One that has never started has no name and no ClientURLs.
type Member struct {
	ID, Name             string
	PeerURLs, ClientURLs []string
	Learner              bool
}

// Status is what one endpoint says of itself.
type Status struct {
	// Failure is why it does not answer. Denied tells that it does, but will tell us nothing.
	Failure *reach.Failure
	Denied  bool

	HasLeader bool
	// Alarms are NOSPACE or CORRUPT, of any member.
	Alarms []string
	// Size, InUse and Quota are the database's bytes. Quota is 0 where it is not known.
	Size, InUse, Quota uint64
}

// Cluster is what one host sees of an etcd.
type Cluster struct {
	// Members is nil if no endpoint has listed them.
	Members []Member
	// Statuses has each client URL that was asked.
	Statuses map[string]Status
	// Peers has each peer URL that was tried and does not answer.
	Peers map[string]reach.Failure
}

// Survey says what to ask.
type Survey struct {
	// Endpoints are the URLs to begin with.
	Endpoints   []string
	Credentials *tls.Config
	// AskMembers asks each member at its own client URLs too, and TryPeers connects to its peer URLs.
	AskMembers, TryPeers bool
	// Timeout bounds each request.
	Timeout time.Duration
}

// Examine looks again for a moment where a member restarts or an election is on.
func (s Survey) Examine() (cluster Cluster) {
	c := newClient(s.Credentials, s.Timeout)
	defer c.close()
	reach.Retry(s.Timeout, func() bool {
		cluster = s.examine(c)
		return slices.ContainsFunc(slices.Collect(maps.Values(cluster.Statuses)), func(status Status) bool {
			return status.Failure != nil && status.Failure.Passing || status.Answers() && !status.HasLeader
		})
	})
	return cluster
}

func (s Survey) examine(c client) Cluster {
	cluster := Cluster{Statuses: sideBySide(s.Endpoints, c.status), Peers: map[string]reach.Failure{}}
	for _, endpoint := range s.Endpoints {
		if cluster.Members == nil && cluster.Statuses[endpoint].Failure == nil {
			cluster.Members, _ = c.members(endpoint) // a learner does not list them
		}
	}
	var clients, peers []string
	for _, member := range cluster.Members {
		if s.AskMembers {
			clients = append(clients, member.ClientURLs...)
		}
		if s.TryPeers && !member.Learner && member.Name != "" {
			peers = append(peers, member.PeerURLs...)
		}
	}
	var trying sync.WaitGroup
	trying.Go(func() {
		for peer, failure := range sideBySide(slices.DeleteFunc(peers, reach.IsLoopback), c.knock) {
			if failure != nil {
				cluster.Peers[peer] = *failure
			}
		}
	})
	// Another member's loopback address would lead to this host.
	clients = slices.DeleteFunc(clients, func(endpoint string) bool {
		return reach.IsLoopback(endpoint) || slices.Contains(s.Endpoints, endpoint)
	})
	maps.Copy(cluster.Statuses, sideBySide(clients, c.status))
	trying.Wait()
	return cluster
}

func sideBySide[T any](endpoints []string, ask func(string) T) map[string]T {
	answers := map[string]T{}
	var lock sync.Mutex
	var asking sync.WaitGroup
	for _, endpoint := range endpoints {
		asking.Go(func() {
			answer := ask(endpoint)
			lock.Lock()
			defer lock.Unlock()
			answers[endpoint] = answer
		})
	}
	asking.Wait()
	return answers
}

// Answers reports whether the rest of the status is known.
func (s Status) Answers() bool { return s.Failure == nil && !s.Denied }
