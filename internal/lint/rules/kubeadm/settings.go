package kubeadm

import (
	"path"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go

var settingTopic = rule.Topic{
	Title: "Other kubeadm settings",
	Rules: []*rule.Rule{absolutePath, kubeadmChoice, unnamedArgument, kubeadmDuration},
	Check: checkSettings,
}

var absolutePath = &rule.Rule{
	ID:       "absolute-path",
	Severity: finding.Error,
	Summary:  "A path that must be absolute is not.",
	Detail:   "Nothing expands `~` or a variable. caCertPath must also end in `.crt`.",
	Bad:      rule.Cluster + "certificatesDir: ~/pki\n",
	Good:     rule.Cluster + "certificatesDir: /etc/kubernetes/ssl\n",
}

var kubeadmChoice = &rule.Rule{
	ID:       "kubeadm-choice",
	Severity: finding.Error,
	Summary:  "A setting of kubeadm's is not one of its choices.",
	Detail:   "This covers imagePullPolicy, encryptionAlgorithm, unmountFlags and mergeMethod. Letter case counts.",
	Bad:      rule.Init + "nodeRegistration:\n  imagePullPolicy: never\n",
	Good:     rule.Init + "nodeRegistration:\n  imagePullPolicy: Never\n",
}

var unnamedArgument = &rule.Rule{
	ID:       "unnamed-argument",
	Severity: finding.Error,
	Summary:  "An extra argument has no name.",
	Detail:   "Most often a `-` before `value` has made two items of one.",
	Bad:      rule.Cluster + "scheduler:\n  extraArgs:\n    - value: \"2\"\n",
	Good:     rule.Cluster + "scheduler:\n  extraArgs:\n    - name: v\n      value: \"2\"\n",
}

var kubeadmDuration = &rule.Rule{
	ID:       "kubeadm-duration",
	Severity: finding.Error,
	Summary:  "A certificate's lifetime or a timeout is not positive.",
	Detail:   "Such a certificate has expired when it is made. A timeout of zero does not mean no limit: kubeadm gives up at once. One that the command may not use, and a certificate that lasts less than a day or outlives its CA, are warnings.",
	Bad:      rule.Cluster + "certificateValidityPeriod: 0s\n",
	Good:     rule.Cluster + "certificateValidityPeriod: 8760h\n",
}

func checkSettings(p *rule.Pass) {
	checkPaths(p)
	checkChoices(p)
	checkDurations(p)
	lists := []*yamldoc.Node{p.Init.Get("nodeRegistration.kubeletExtraArgs"), p.Join.Get("nodeRegistration.kubeletExtraArgs")}
	for _, component := range model.StaticPods {
		lists = append(lists, p.Cluster.Get(model.SectionPath(component)+".extraArgs"))
	}
	for _, list := range lists {
		args := model.ArgsOf(list)
		for i, arg := range args {
			if arg.Name == "" {
				if i > 0 && arg.Value != "" && args[i-1].Entry.Kind == yamldoc.Map {
					args[i-1].Entry.MarkMisplaced("value")
				}
				p.Report(unnamedArgument, arg.Entry, "the argument has no name").Remedy("give it one, and put no '- ' before its value").Break()
			} else if arg.Entry.Kind == yamldoc.Map {
				expect.OneOf(p, kubeadmChoice, arg.Entry.Get("mergeMethod"), "", "append", "prepend")
			}
		}
	}
}

func checkPaths(p *rule.Pass) {
	external := p.Cluster.Get("etcd.external")
	for _, n := range []*yamldoc.Node{
		p.Cluster.Get("certificatesDir"), p.Cluster.Get("etcd.local.dataDir"), p.Reset.Get("certificatesDir"), p.Join.Get("caCertPath"),
		external.Get("caFile"), external.Get("certFile"), external.Get("keyFile"),
	} {
		if n.Str() != "" && !p.Join.IsWindowsNode() {
			expectAbsolute(p, n)
		}
	}
	for _, patches := range []*yamldoc.Node{p.Upgrade.Get("apply.patches"), p.Upgrade.Get("node.patches")} {
		if patches.IsSet() {
			expectAbsolute(p, patches.Get("directory"))
		}
	}
	// Init and join take a relative directory, but no shell is there to expand a '~'.
	for _, d := range p.Nodes() {
		if n := d.Get("patches.directory"); strings.HasPrefix(n.Str(), "~") {
			expectAbsolute(p, n)
		}
	}
	if n := p.Join.Get("caCertPath"); n.Str() != "" && !strings.HasSuffix(n.Str(), ".crt") {
		p.Report(absolutePath, n, "%s does not end in .crt", words.Show(n)).Remedy("rename the file")
	}
}

func expectAbsolute(p *rule.Pass, n *yamldoc.Node) {
	if !path.IsAbs(n.Str()) {
		p.Report(absolutePath, n, "%s is not an absolute path", words.Show(n)).Remedy("write the whole path, beginning with '/'").Break()
	}
}

func checkChoices(p *rule.Pass) {
	for _, owner := range []*yamldoc.Node{p.Init.Get("nodeRegistration"), p.Join.Get("nodeRegistration"), p.Upgrade.Get("apply"), p.Upgrade.Get("node")} {
		expect.OneOf(p, kubeadmChoice, owner.Get("imagePullPolicy"), "", "Always", "IfNotPresent", "Never")
	}
	for _, flag := range p.Reset.Get("unmountFlags").Items() {
		expect.OneOf(p, kubeadmChoice, flag, "MNT_FORCE", "MNT_DETACH", "MNT_EXPIRE", "UMOUNT_NOFOLLOW")
	}
	algorithms := []string{"", "RSA-2048", "RSA-3072", "RSA-4096", "ECDSA-P256"}
	if catalog.P384Keys.In(p.Kubeadm) {
		algorithms = append(algorithms, "ECDSA-P384")
	}
	if catalog.MLDSAKeys.In(p.Kubeadm) {
		algorithms = append(algorithms, "ML-DSA-44", "ML-DSA-65", "ML-DSA-87")
	}
	expect.OneOf(p, kubeadmChoice, p.Cluster.Get("encryptionAlgorithm"), algorithms...)
}

func checkDurations(p *rule.Pass) {
	leaf, ca := p.Cluster.Get("certificateValidityPeriod"), p.Cluster.Get("caCertificateValidityPeriod")
	for _, n := range []*yamldoc.Node{leaf, ca} {
		if period, ok := n.Duration(); ok && period <= 0 {
			p.Report(kubeadmDuration, n, "certificates that last %s have expired when they are made", words.Show(n)).Remedy("use a period such as 8760h").Break()
		} else if ok && period < 24*time.Hour {
			p.Report(kubeadmDuration, n, "the cluster stops working when its certificates expire, after %s", period).
				Remedy("give the period in hours, such as 8760h for a year; m stands for minutes").WarnIf(period > time.Second)
		}
	}
	if period, ok := leaf.Duration(); ok {
		if caPeriod, ok := p.Cluster.Value("caCertificateValidityPeriod").Duration(); ok && period > caPeriod {
			p.Report(kubeadmDuration, leaf, "the certificates outlive their CA, which lasts %d days", caPeriod/(24*time.Hour)).
				Remedy("raise caCertificateValidityPeriod too").Warn()
		}
	}
	for _, d := range []*model.Document{p.Init, p.Join, p.Reset, p.Upgrade} {
		for _, n := range d.Get("timeouts").Entries() {
			if timeout, ok := n.Duration(); ok && timeout <= 0 {
				p.Report(kubeadmDuration, n, "a timeout of %s leaves no time to wait", words.Show(n)).Remedy("leave it out for the default").WarnIf(!waitsFor(d, n.Name))
			}
		}
	}
}

// waitsFor reports whether the command of a document is sure to use a timeout.
func waitsFor(d *model.Document, timeout string) bool {
	switch d.Kind + " " + timeout {
	case input.InitKind + " kubernetesAPICall":
		return true
	case input.InitKind + " kubeletHealthCheck", input.InitKind + " controlPlaneComponentHealthCheck":
		return !d.Skips("wait-control-plane")
	case input.JoinKind + " kubeletHealthCheck":
		return !d.Skips("kubelet-start") && !d.Skips("kubelet-wait-bootstrap")
	}
	return false
}
