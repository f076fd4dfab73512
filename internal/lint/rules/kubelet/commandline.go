package kubelet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/kubelet/flags.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubelet/app/options/options.go

const withFlagNamed = rule.Init + "nodeRegistration:\n  kubeletExtraArgs:\n  - name: "

var commandLine = &rule.Rule{
	ID:       "kubelet-command-line",
	Severity: finding.Error,
	Summary:  "A value in kubeletExtraArgs or in an environment file does not reach the kubelet in one piece.",
	Detail: "kubeadm joins all arguments into one variable, which systemd splits at spaces while it removes quotes and backslashes. " +
		"The kubelet takes a stray word for a command and exits. A line break arrives as the letter n.",
	Bad:  withFlagNamed + "node-labels\n    value: tier=web, zone=a\n",
	Good: withFlagNamed + "node-labels\n    value: tier=web,zone=a\n",
}

var cloudProvider = &rule.Rule{
	ID:       "kubelet-cloud-provider",
	Severity: finding.Error,
	Summary:  "The kubelet is given a cloud provider that it no longer has.",
	Detail:   "The providers have moved into cloud controller managers of their own, and the kubelet exits on any name but 'external'.",
	Bad:      withFlagNamed + "cloud-provider\n    value: aws\n",
	Good:     withFlagNamed + "cloud-provider\n    value: external\n",
}

func checkWords(p *rule.Pass, args model.Args) {
	for _, arg := range args {
		n := arg.ValueNode
		words, open := model.SplitAsSystemd(arg.Value)
		switch {
		case strings.ContainsFunc(arg.Value, func(r rune) bool { return !strconv.IsPrint(r) }):
			p.Report(commandLine, n, "the value has a line break, a tab or another unprintable character, which the kubelet gets as letters").
				Remedy("write it on one line, with no line break at its end").Break()
		case open:
			p.Report(commandLine, n, "a quote or backslash in the value is not closed, and swallows the arguments after it").Remedy("remove it").Break()
		case slices.ContainsFunc(words[1:], func(word string) bool { return !strings.HasPrefix(word, "-") }):
			// A word after a flag of its own may be that flag's value.
			p.Report(commandLine, n, "a space splits the value, and the kubelet takes the rest for a command").
				Remedy("remove the space").WarnIf(strings.HasPrefix(words[1], "-")).Break()
		case len(words) > 1:
			p.Report(commandLine, n, "a space splits the value, and the rest becomes another flag, which is not checked").
				Remedy("give each flag an entry of its own").Warn().Break()
		}
	}
}

// otherFlags checks the flags that stand for no field.
func (c *check) otherFlags() {
	if len(c.settings.Args) == 0 {
		return
	}
	flag := c.settings.Flag
	c.cloudProvider()
	c.nodeName()
	c.reservedMemoryFlag()
	const topologyFlag = "topology-manager-policy-options"
	if arg, ok := c.settings.Args.Last(topologyFlag); ok && !catalog.TopologyFlagTakesSeveral.In(c.Release) && strings.Contains(arg.Value, ",") {
		c.Report(resourceManager, arg.ValueNode, "before %s this flag takes exactly one option", catalog.TopologyFlagTakesSeveral.Since).
			Remedy("remove the comma and what follows it")
	}
	c.positive(flag("global-housekeeping-interval"))
	c.durationBetween(flag("minimum-container-ttl-duration"), 0, unbounded)
	for _, name := range []string{"root-dir", "kubeconfig"} {
		if n := flag(name); n.IsSet() && n.IsZero() {
			c.Report(badValue, n, "the kubelet cannot work with an empty --%s", name).Remedy("give a path, or remove the flag")
		}
	}
	const providers, programs = "image-credential-provider-config", "image-credential-provider-bin-dir"
	for _, pair := range [][2]string{{"exit-on-lock-contention", "lock-file"}, {providers, programs}, {programs, providers}} {
		if n := flag(pair[0]); !n.IsZero() && flag(pair[1]).IsZero() {
			c.Report(conflict, n, "--%s needs --%s", pair[0], pair[1]).Remedy("add that flag, or remove this one")
		}
	}
}

func (c *check) cloudProvider() {
	n := c.settings.Flag("cloud-provider")
	stillBuiltIn := n.Str() == "gce" && !catalog.NoBuiltInCloud.In(c.Release) &&
		(!c.gates.Enabled("DisableCloudProviders") || c.isGateOpen("DisableCloudProviders"))
	if !n.IsZero() && n.Str() != "external" && !stillBuiltIn {
		c.Report(cloudProvider, n, "the kubelet has no cloud provider %s", words.Show(n)).
			Remedy("use 'external' and run the provider's cloud controller manager, or remove the flag")
	}
}

func (c *check) nodeName() {
	override := c.settings.Flag("hostname-override")
	if override.IsZero() {
		return
	}
	name := strings.ToLower(override.Str())
	registered := c.settings.Node.Get("nodeRegistration.name")
	switch {
	case !expect.IsSubdomain(name) || !expect.IsLabelValue(name):
		// The name is also the value of the label kubernetes.io/hostname.
		c.Report(badValue, override, "%s cannot be the name of a node", words.Show(override)).Remedy("use up to 63 letters, digits, '-' and '.'")
	case registered.Str() != "" && !strings.EqualFold(registered.Str(), name):
		// With this gate, kubeadm leaves a worker's Node object alone.
		leavesAlone := model.NewGates(catalog.Kubeadm, c.Kubeadm, c.Cluster.Get("featureGates"), nil).Enabled("NodeLocalCRISocket")
		c.Report(unreachable, override, "the kubelet registers as %s, but kubeadm looks for the node %s", words.Quote(name), words.Show(registered)).
			Remedy("remove the flag: kubeadm derives it from nodeRegistration.name").WarnIf(leavesAlone && !c.settings.Node.IsControlPlane())
	}
}
