package upgrade

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/upgrade/health.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/upgrade/preflight.go

// kubeadm's cluster checks, less CreateJob, which writes.
const (
	checkPlugins   = "CoreDNSUnsupportedPlugins"
	checkMigration = "CoreDNSMigration"
	checkNodes     = "ControlPlaneNodesReady"
	checkManifests = "StaticPodManifest"
)

func (u *upgrade) checks() []preflight.Check {
	if !u.facts.Live {
		return alike(preflight.Skip, "the versions come from the options, so no cluster was asked", checkPlugins, checkMigration, checkNodes, checkManifests)
	}
	return append(u.facts.DNS.checks(catalog.Release(u.deployer())), u.facts.nodesReady(), u.facts.manifests())
}

func alike(status preflight.Status, message string, names ...string) []preflight.Check {
	var checks []preflight.Check
	for _, name := range names {
		checks = append(checks, preflight.Result(name, status, "%s", message))
	}
	return checks
}

func (f *facts) nodesReady() preflight.Check {
	if f.NodesRefused != nil {
		return preflight.Result(checkNodes, preflight.Fail, "%v", f.NodesRefused).WithRemedy("use a kubeconfig that may list nodes")
	}
	var notReady []string
	for _, node := range f.Nodes {
		if node.ControlPlane && node.NotReady {
			notReady = append(notReady, node.Name)
		}
	}
	if len(notReady) > 0 {
		return preflight.Result(checkNodes, preflight.Fail, "control-plane nodes are not Ready: %s", words.Some(notReady, mostNamed, ", "))
	}
	return preflight.Result(checkNodes, preflight.Pass, "no control-plane node reports that it is not Ready")
}

func (f *facts) manifests() preflight.Check {
	switch {
	case !f.OnControlPlane:
		return preflight.Result(checkManifests, preflight.Skip, "this machine is not a control-plane node")
	case len(f.MissingManifests) > 0:
		return preflight.Result(checkManifests, preflight.Fail, "manifests are missing: %s", strings.Join(f.MissingManifests, ", "))
	}
	return preflight.Result(checkManifests, preflight.Pass, "the control plane's manifests exist")
}

// checks judges the Corefile as the migration library in a release's kubeadm does.
func (d dnsFacts) checks(kubeadm catalog.Release) []preflight.Check {
	both := func(status preflight.Status, message, remedy string) []preflight.Check {
		checks := alike(status, message, checkPlugins, checkMigration)
		checks[0].Remedy, checks[1].Remedy = remedy, remedy
		return checks
	}
	const orIgnore = ", or manage CoreDNS yourself and ignore both checks"
	switch {
	case d.Unread != nil:
		return both(preflight.Fail, d.Unread.Error(), "make the Corefile and its Deployment readable"+orIgnore)
	case len(d.Tags) == 0:
		return both(preflight.Skip, "the cluster runs no CoreDNS that kubeadm would upgrade; kubeadm itself needs this check ignored", "")
	case len(d.Tags) > 1:
		return both(preflight.Fail, "several Deployments have the label k8s-app=kube-dns", "keep one"+orIgnore)
	case !catalog.Known().Has(kubeadm):
		return both(preflight.Skip, "the CoreDNS of kubeadm "+kubeadm.String()+" is not known", "")
	}

	from, to := strings.TrimLeft(d.Tags[0], "v"), d.target(kubeadm)
	if from == to {
		return both(preflight.Pass, "CoreDNS stays at "+to, "")
	}
	path, ok := catalog.FindCoreDNSPath(from, to, kubeadm)
	if !ok {
		return both(preflight.Fail, "kubeadm "+kubeadm.String()+" cannot migrate the Corefile from CoreDNS "+words.Quote(from)+" to "+words.Quote(to),
			"run a CoreDNS release no newer than "+to+" under its own tag"+orIgnore)
	}
	plugins := preflight.Result(checkPlugins, preflight.Pass, "kubeadm knows every plugin of the Corefile")
	if unknown := notCarried(d.Corefile, path); len(unknown) > 0 {
		plugins = preflight.Result(checkPlugins, preflight.Fail, "kubeadm %s cannot carry over to CoreDNS %s: %s", kubeadm, to, words.Some(unknown, mostNamed, ", "))
	}
	return []preflight.Check{plugins, preflight.Result(checkMigration, preflight.Pass, "kubeadm can migrate the Corefile from %s to %s", from, to)}
}

// target returns the version that kubeadm checks the migration to.
func (d dnsFacts) target(kubeadm catalog.Release) string {
	tag := catalog.Constants.Detail("coredns", kubeadm)
	if catalog.CorefileMigratesToImageTag.In(kubeadm) && d.CustomTag != "" {
		tag = d.CustomTag
	}
	return strings.TrimPrefix(tag, "v")
}
