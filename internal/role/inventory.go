// Package role is the preflight role's logic: which hosts a batch visits, what each is told at every step, and what comes of it.
package role

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// Kubespray's groups.
const (
	controlPlaneGroup = "kube_control_plane"
	nodeGroup         = "kube_node"
	etcdGroup         = "etcd"
)

// Inventory is what Ansible knows of the hosts, and what the role's variables say of them.
type Inventory struct {
	Groups map[string][]string `json:"groups"`
	// Play has the hosts of the play, and Batch those that run the role now.
	Play  []string `json:"play"`
	Batch []string `json:"batch"`
	// Limited tells that there is a --limit.
	Limited bool `json:"limited"`

	ControlPlaneGroup string `json:"control_plane_group"`
	// Fleet is the hosts to compare with, if the user names them.
	Fleet []string `json:"-"`
	// EtcdOnHosts tells that the installer runs etcd, on the hosts of the group etcd.
	EtcdOnHosts bool `json:"etcd_on_hosts"`
}

// Host is one host's part in the cluster.
type Host struct {
	Name string `json:"name"`
	Role string `json:"role"`
	// Bystander tells that nothing but its being in the inventory says that the host belongs to the cluster.
	Bystander bool `json:"bystander,omitempty"`
}

// controlPlanes returns the hosts of the control plane, and their group if that is only guessed by its name.
func (in Inventory) controlPlanes() (hosts []string, guessed string, err error) {
	if hosts, found := in.Groups[in.ControlPlaneGroup]; found || in.ControlPlaneGroup == "" {
		return hosts, "", nil
	}
	if in.ControlPlaneGroup != controlPlaneGroup {
		return nil, "", fmt.Errorf("kubeadm_lint_control_plane_group is %s, and the inventory has no such group", words.Quote(in.ControlPlaneGroup))
	}
	for _, name := range slices.Sorted(maps.Keys(in.Groups)) {
		members := in.Groups[name]
		switch {
		case !isControlPlaneName(name) || len(members) == 0:
		case guessed == "":
			hosts, guessed = members, name
		case !slices.Equal(members, hosts):
			return nil, "", nil
		}
	}
	return hosts, guessed, nil
}

// isControlPlaneName knows names such as masters, kube-master and k8s_control_plane_nodes.
func isControlPlaneName(group string) bool {
	name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(group))
	for _, prefix := range []string{"kubernetes", "kubeadm", "kube", "k8s"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return slices.Contains([]string{"master", "controlplane", "cp"}, strings.TrimSuffix(strings.TrimSuffix(name, "s"), "node"))
}

// hosts lists all that take part, in the order in which they join: the control planes, etcd, and then the others.
func (in Inventory) hosts(controlPlanes []string) []Host {
	nodes, isKubespray := in.Groups[nodeGroup]
	expected := in.Play
	switch {
	case len(in.Fleet) > 0:
		expected = in.Fleet
	case isKubespray:
		expected = slices.Concat(controlPlanes, in.Groups[etcdGroup], nodes)
	case in.Limited:
		expected = slices.DeleteFunc(slices.Clone(in.Groups["all"]), func(name string) bool { return name == "localhost" || name == "bastion" })
	}

	roles := map[string]string{}
	assign := func(role string, names []string) {
		for _, name := range names {
			roles[name] = role
		}
	}
	if in.EtcdOnHosts {
		assign(preflight.EtcdOnly, in.Groups[etcdGroup])
	}
	assign(preflight.Worker, nodes)
	assign(preflight.ControlPlane, controlPlanes)
	assign(preflight.FirstControlPlane, controlPlanes[:min(1, len(controlPlanes))])

	var hosts []Host
	due, named := setOf(expected, in.Batch), setOf(in.Play, in.Fleet)
	for _, name := range slices.Concat(controlPlanes, in.Groups[etcdGroup], expected, in.Batch) {
		if !due[name] {
			continue
		}
		delete(due, name)
		host := Host{Name: name, Role: roles[name]}
		if host.Role == "" {
			host.Role, host.Bystander = preflight.AnyNode, !named[name]
		}
		hosts = append(hosts, host)
	}
	return hosts
}

func setOf(lists ...[]string) map[string]bool {
	set := map[string]bool{}
	for _, name := range slices.Concat(lists...) {
		set[name] = true
	}
	return set
}

// share deals hosts outside the batch out to those in it, which then visit them by delegation.
func share(hosts, batch []string) map[string][]string {
	shares, inBatch := map[string][]string{}, setOf(batch)
	for i, host := range slices.DeleteFunc(slices.Clone(hosts), func(name string) bool { return inBatch[name] }) {
		shares[batch[i%len(batch)]] = append(shares[batch[i%len(batch)]], host)
	}
	return shares
}
