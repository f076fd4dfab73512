package kubeadm

import (
	"net/url"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go

var nodeTopic = rule.Topic{Title: "Node registration", Rules: []*rule.Rule{nodeName, criSocket, registrationTaint, nullControlPlane}, Check: checkNodes}

var nodeName = &rule.Rule{
	ID:       "node-name",
	Severity: finding.Error,
	Summary:  "The node cannot register under its name.",
	Detail:   "kubeadm lower-cases the name and wants a domain name. The kubelet also makes it the value of a label, which has at most 63 characters.",
	Bad:      rule.Init + "nodeRegistration:\n  name: node_1\n",
	Good:     rule.Init + "nodeRegistration:\n  name: node-1\n",
}

var criSocket = &rule.Rule{
	ID:       "cri-socket",
	Severity: finding.Error,
	Summary:  "criSocket is not the URL of a Unix socket.",
	Detail:   "A bare path still works and is a warning: kubeadm puts `unix://` before it.",
	Bad:      rule.Init + "nodeRegistration:\n  criSocket: tcp://localhost:3735\n",
	Good:     rule.Init + "nodeRegistration:\n  criSocket: unix:///run/containerd/containerd.sock\n",
}

var registrationTaint = &rule.Rule{
	ID:       "registration-taint",
	Severity: finding.Error,
	Summary:  "A taint in nodeRegistration is one that the API server refuses.",
	Detail:   "kubeadm does not look at taints, so the fault shows only when the node registers or is marked as a control plane.",
	Bad:      rule.Init + "nodeRegistration:\n  taints:\n    - key: dedicated\n      effect: NoSchedul\n",
	Good:     rule.Init + "nodeRegistration:\n  taints:\n    - key: dedicated\n      effect: NoSchedule\n",
}

var nullControlPlane = &rule.Rule{
	ID:       "null-control-plane",
	Severity: finding.Warning,
	Summary:  "A JoinConfiguration has controlPlane with nothing below it.",
	Detail:   "That is the same as leaving it out, so the node joins as a worker.",
	Bad:      rule.Join + "controlPlane:\n",
	Good:     rule.Join + "controlPlane: {}\n",
}

const domainRemedy = "use lower-case letters, digits, '-' and '.', with a letter or digit at each end of each part"

func checkNodes(p *rule.Pass) {
	for _, d := range p.Nodes() {
		registration := d.Get("nodeRegistration")
		checkNodeName(p, registration)
		checkSocket(p, registration.Get("criSocket"))
		expect.Taints(p, registrationTaint, registration.Get("taints"))
	}
	checkSocket(p, p.Reset.Get("criSocket"))
	// A null that is written out is meant.
	if n := p.Join.Get("controlPlane"); n.Kind == yamldoc.Null && n.Text == "" {
		p.ReportKey(nullControlPlane, n, "controlPlane has nothing below it, so the node joins as a worker").Remedy("write {} for a control-plane node, or remove it")
	}
}

func checkNodeName(p *rule.Pass, registration *yamldoc.Node) {
	n := registration.Get("name")
	name := strings.ToLower(strings.TrimSpace(n.Str()))
	switch {
	case n.Str() == "":
	case !expect.IsSubdomain(name):
		p.Report(nodeName, n, "%s is not a valid node name", words.Show(n)).Remedy(domainRemedy).Break()
	case len(name) > 63 && model.ArgsOf(registration.Get("kubeletExtraArgs")).Value("hostname-override") == "":
		p.Report(nodeName, n, "the name has %d characters, too many for the label kubernetes.io/hostname", len(name)).Remedy("use at most 63")
	}
}

func checkSocket(p *rule.Pass, n *yamldoc.Node) {
	socket := n.Str()
	// Windows nodes have a kubeadm of their own, for which this is the right scheme.
	if socket == "" || strings.HasPrefix(socket, "npipe://") {
		return
	}
	bare := !strings.HasPrefix(socket, "unix")
	if bare {
		socket = "unix://" + socket
	}
	parsed, err := url.Parse(socket)
	switch {
	case err != nil || parsed.Scheme != "unix" || parsed.Path == "" || strings.Count(socket, "://") > 1:
		p.Report(criSocket, n, "%s is not the URL of a Unix socket", words.Show(n)).Remedy("write it as unix:///run/containerd/containerd.sock").Break()
	case parsed.Host != "":
		// The first part of the path is taken for a host. That is harmless only for /var/run, a link to /run.
		p.Report(criSocket, n, "the socket's path is taken to be %s", words.Quote(parsed.Path)).
			Remedy("write 'unix://' and then an absolute path, which makes three slashes").WarnIf(parsed.Host == "var" && strings.HasPrefix(parsed.Path, "/run/"))
	case strings.HasSuffix(socket, "/dockershim.sock"):
		p.Report(criSocket, n, "the kubelet has not served this socket since 1.24").
			Remedy("name the runtime's own socket; for Docker, that is unix:///var/run/cri-dockerd.sock").Warn()
	case bare:
		p.Report(criSocket, n, "a socket without a scheme is deprecated").Remedy("write %s", words.Quote(socket)).Warn()
	}
}
