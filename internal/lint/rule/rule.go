// Package rule is what the rules are written with: their declaration, and the pass that they report to.
package rule

import "github.com/kubeadm-lint/kubeadm-lint/internal/finding"

// Rule declares one kind of fault. `explain` and docs/rules.md print it, and a test runs its examples.
type Rule struct {
	// ID is stable: users switch rules off by it.
	ID string
	// Severity is the usual one. A finding is a warning where the file cannot show that it is an error.
	Severity finding.Severity
	// Doubt is set where every finding of a rule is a warning only because the file cannot show what decides it.
	Doubt Doubt
	// Summary names the fault in one sentence. Detail says what it leads to and how to mend it.
	Summary, Detail string

	// Bad has the fault, and Good is its mended twin, which has no finding at all.
	Bad, Good string
	// Version is the Kubernetes version that the examples are for; by default ExampleVersion.
	Version string
	// As is the value of --as that the examples need.
	As string
}

// ExampleVersion is the version of examples that name none.
const ExampleVersion = "1.34"

// OpenVersion is the Version of examples that are linted without one.
const OpenVersion = "the file's own"

// Topic is the rules that one function checks.
type Topic struct {
	Title string
	Rules []*Rule
	Check func(*Pass)
}

// The first lines of a document of each kind, for examples.
const (
	Init    = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\n"
	Cluster = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
	Reset   = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ResetConfiguration\n"
	Upgrade = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: UpgradeConfiguration\n"
	Kubelet = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
	Proxy   = "apiVersion: kubeproxy.config.k8s.io/v1alpha1\nkind: KubeProxyConfiguration\n"
	// BareJoin lacks the discovery that every join needs, and Join has it.
	BareJoin = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: JoinConfiguration\n"
	Join     = BareJoin + "discovery:\n  file:\n    kubeConfigPath: /etc/kubernetes/discovery.conf\n"
)
