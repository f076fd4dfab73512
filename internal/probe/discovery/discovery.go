// Package discovery finds and reads the cluster that a host is about to join, as kubeadm does. It only reads.
//
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/discovery/discovery.go
package discovery

import (
	"fmt"
	"net/http"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// Join is the discovery section of a JoinConfiguration. It has an Endpoint or a File.
type Join struct {
	Endpoint, Token string
	Hashes          []string
	File            string
	// BootstrapToken is what the kubelet asks for its certificate with, if it is not Token.
	BootstrapToken string
	// Timeout bounds each request.
	Timeout time.Duration
}

// Step is a part of the way into a cluster.
type Step string

// The steps, in their order.
const (
	Finding   Step = "finding"
	Admission Step = "admission"
	Reading   Step = "reading"
)

// Fault is where and why a join would stop.
type Fault struct {
	Step            Step
	Message, Remedy string
	// Unsure tells that kubeadm goes on where we do not.
	Unsure bool
}

func fault(step Step, remedy, format string, args ...any) *Fault {
	return &Fault{Step: step, Message: fmt.Sprintf(format, args...), Remedy: remedy}
}

// Cluster is what a host learns of its cluster, up to the first fault.
type Cluster struct {
	Fault *Fault
	// Server is the host and port that the kubelet will use, and CA the verified authority as PEM.
	Server, CA string
	// Version is the API server's, or "".
	Version string
	Stored

	joiner  *kubeapi.Joiner
	timeout time.Duration
}

// Find asks the cluster.
func (j Join) Find() Cluster {
	c := Cluster{timeout: j.Timeout}
	find := j.byToken
	if j.File != "" {
		find = j.byFile
	}
	access, failed := find()
	if failed == nil {
		c.joiner, failed = j.connect(access)
	}
	if c.Fault = failed; failed != nil {
		return c
	}
	c.Server, c.CA = c.joiner.Address(), string(access.CA())
	if c.Fault = c.readStored(); c.Fault == nil {
		c.Version, _ = c.joiner.Version() // kubeadm does without it
	}
	return c
}

func (j Join) connect(access kubeapi.Access) (*kubeapi.Joiner, *Fault) {
	joiner, err := access.Connect(j.Timeout, reach.Patience(j.Timeout))
	if err != nil {
		return nil, fault(Finding, "", "the kubeconfig for %s cannot be used: %v", access.Server(), err)
	}
	return joiner, nil
}

// ask repeats a request whose failure may pass.
func ask[T any](timeout time.Duration, request func() (T, error)) (answer T, err error) {
	reach.Retry(timeout, func() bool {
		answer, err = request()
		status := kubeapi.StatusOf(err)
		return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError || err != nil && reach.Explain(err, "").Passing
	})
	return answer, err
}

// unanswered explains an error that says nothing of what was asked for. subject names the server.
func unanswered(subject string, joiner *kubeapi.Joiner, err error) *Fault {
	subject += " " + joiner.Address()
	switch status := kubeapi.StatusOf(err); {
	case status == 0:
		failure := reach.Explain(err, joiner.Proxy())
		return fault(Finding, failure.Remedy, "%s %s", subject, failure.Reason)
	case status >= http.StatusInternalServerError:
		return fault(Finding, "check the API server's log, and that etcd has a quorum", "%s fails with status %d: %v", subject, status, err)
	default:
		return fault(Finding, "check the address and the port", "%s does not answer as an API server does: %v", subject, err)
	}
}

// clusterInfo reads the public ConfigMap. With a refusal, the status comes too.
func (j Join) clusterInfo(access kubeapi.Access) (info kubeapi.ClusterInfo, status int, failed *Fault) {
	joiner, failed := j.connect(access)
	if failed != nil {
		return info, 0, failed
	}
	const restore = "run 'kubeadm init phase bootstrap-token' on a control plane"
	info, err := ask(j.Timeout, joiner.ClusterInfo)
	switch status = kubeapi.StatusOf(err); {
	case err == nil:
	case status == http.StatusUnauthorized && access.HasCredentials():
		failed = fault(Admission, "put credentials of this cluster into the file", "the API server at %s refuses the credentials of the discovery file", joiner.Address())
	case status == http.StatusUnauthorized:
		failed = fault(Finding, "allow anonymous requests for cluster-info, or join with a discovery file that has credentials",
			"the API server at %s refuses anonymous requests, and discovery reads the ConfigMap cluster-info as nobody", joiner.Address())
	case status == http.StatusForbidden:
		failed = fault(Finding, restore+", or join with a discovery file", "the API server at %s does not let everyone read the ConfigMap kube-public/cluster-info", joiner.Address())
	case status == http.StatusNotFound:
		failed = fault(Finding, "check the address and the port, and "+restore, "the server at %s has no ConfigMap kube-public/cluster-info", joiner.Address())
	default:
		failed = unanswered("the discovery endpoint", joiner, err)
	}
	return info, status, failed
}
