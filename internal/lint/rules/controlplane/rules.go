package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// The first lines of examples.
const (
	apiServerArgs = rule.Cluster + "apiServer:\n  extraArgs:\n"
	managerArgs   = rule.Cluster + "controllerManager:\n  extraArgs:\n"
	etcdArgs      = rule.Cluster + "etcd:\n  local:\n    extraArgs:\n"
)

var flagValue = &rule.Rule{
	ID:       "flag-value",
	Severity: finding.Error,
	Summary:  "A flag of the control plane or etcd has a value of the right type that the component refuses.",
	Detail:   "It is out of range, not one of the choices, or malformed inside. The component exits, and kubeadm waits for it until it times out.",
	Bad:      apiServerArgs + "  - name: tls-min-version\n    value: TLS1.2\n",
	Good:     apiServerArgs + "  - name: tls-min-version\n    value: VersionTLS12\n",
}

var missingFlag = &rule.Rule{
	ID:       "missing-flag",
	Severity: finding.Error,
	Summary:  "A setting needs a flag that is not on the command line.",
	Detail:   "The component exits. With patches.directory set this is a warning, since a patch may add the flag.",
	Bad:      apiServerArgs + "  - name: oidc-issuer-url\n    value: https://id.example.com\n",
	Good:     apiServerArgs + "  - name: oidc-issuer-url\n    value: https://id.example.com\n  - name: oidc-client-id\n    value: kubernetes\n",
}

var conflictingFlags = &rule.Rule{
	ID:       "conflicting-flags",
	Severity: finding.Error,
	Summary:  "Two flags exclude each other.",
	Detail: "One of them may be kubeadm's own, which an argument of the same name can replace but not remove. " +
		"Since a patch can remove it, that case is a warning with patches.directory set.",
	Bad:  apiServerArgs + "  - name: admission-control\n    value: AlwaysPullImages\n",
	Good: apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,AlwaysPullImages\n",
}

var flagNeedsGate = &rule.Rule{
	ID:       "flag-needs-gate",
	Severity: finding.Error,
	Summary:  "A flag of the control plane needs a feature gate that is off.",
	Detail:   "The component exits. Each component has its own feature-gates argument.",
	Bad:      apiServerArgs + "  - name: peer-advertise-port\n    value: \"6443\"\n",
	Good:     apiServerArgs + "  - name: peer-advertise-port\n    value: \"6443\"\n  - name: feature-gates\n    value: UnknownVersionInteroperabilityProxy=true\n",
}

var idleFlag = &rule.Rule{
	ID:       "idle-flag",
	Severity: finding.Warning,
	Summary:  "A flag has no effect, given the others.",
	Detail:   "The component starts and passes over it. An audit log without a policy, for one, stays empty.",
	Bad:      apiServerArgs + "  - name: audit-log-path\n    value: \"-\"\n",
	Good:     apiServerArgs + "  - name: audit-log-path\n    value: \"-\"\n  - name: audit-policy-file\n    value: /etc/kubernetes/pki/audit.yaml\n",
}

var replacedDefault = &rule.Rule{
	ID:       "replaced-default",
	Severity: finding.Warning,
	Summary:  "An argument replaces a list of kubeadm's, and leaves out a member that the cluster relies on.",
	Detail: "An argument does not add to kubeadm's own of that name. This loses NodeRestriction among the admission plugins, " +
		"Node or RBAC among the authorization modes, the key that verifies tokens, or the controller that lets nodes join with a token. " +
		"No cluster starts without the two modes, so that is an error unless Webhook, ABAC or a patch may make up for them.",
	Bad:  apiServerArgs + "  - name: enable-admission-plugins\n    value: AlwaysPullImages\n",
	Good: apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,AlwaysPullImages\n",
}
