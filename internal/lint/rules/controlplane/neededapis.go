package controlplane

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/controlplane/apiserver/options/options.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/scheduler/eventhandlers.go

// neededAPI is a resource of a stable API, and what becomes of the cluster without it.
type neededAPI struct {
	api, resource string
	needed        bool
	outcome       string
}

// The outcomes that several APIs share, and the two with which the first node still comes up.
const (
	serverNeverReady = "the API server never becomes ready"
	nothingScheduled = "the scheduler never starts to place pods"
	noNodeJoins      = "no other node gets the certificate that it needs to join"
	noKubeletAccess  = "kubelets cannot authorize requests such as those of 'kubectl logs'"
)

// listNeededAPIs puts the gravest first. The API server and the scheduler wait at their start until they have listed each resource that they watch.
func (c command) listNeededAPIs() []neededAPI {
	hasResourceAPI := catalog.APIVersions.Has("resource.k8s.io/v1", c.Gates().Release)
	return []neededAPI{
		{coreAPI, "nodes", true, "no node can register"},
		{"rbac.authorization.k8s.io/v1", "clusterrolebindings", true, "kubeadm cannot give admin.conf and the kubelets their rights"},
		{"apps/v1", "daemonsets", c.hasProxy(), "kubeadm cannot install kube-proxy"},
		{"apps/v1", "deployments", c.hasDNS(), "kubeadm cannot install CoreDNS"},
		{"apiextensions.k8s.io/v1", "customresourcedefinitions", true, serverNeverReady},
		{"apiregistration.k8s.io/v1", "apiservices", true, serverNeverReady},
		{"admissionregistration.k8s.io/v1", "validatingwebhookconfigurations", c.admits("ValidatingAdmissionWebhook"), serverNeverReady},
		{"networking.k8s.io/v1", "ingressclasses", c.admits("DefaultIngressClass"), serverNeverReady},
		{"node.k8s.io/v1", "runtimeclasses", c.admits("RuntimeClass"), serverNeverReady},
		{"scheduling.k8s.io/v1", "priorityclasses", c.admits("Priority"), serverNeverReady},
		{"storage.k8s.io/v1", "storageclasses", true, nothingScheduled},
		{"resource.k8s.io/v1", "resourceslices", hasResourceAPI && c.Gates().Enabled("DynamicResourceAllocation"), serverNeverReady},
		{"discovery.k8s.io/v1", "endpointslices", c.hasAddOns(), "kube-proxy and CoreDNS find no service's endpoints"},
		{"coordination.k8s.io/v1", "leases", true, "no leader is elected, and no node can show that it is alive"},
		{"policy/v1", "poddisruptionbudgets", !c.GivenArguments(catalog.Scheduler).HasSchedulerFile(), nothingScheduled},
		{"certificates.k8s.io/v1", "certificatesigningrequests", true, noNodeJoins},
		{"authorization.k8s.io/v1", "subjectaccessreviews", true, noKubeletAccess},
	}
}

// neededAPIs reports each key of runtime-config once that turns off what the cluster needs.
func (c command) neededAPIs(settings apiSettings) {
	if len(settings) == 0 || slices.ContainsFunc(c.Args.All("runtime-config"), func(arg model.Arg) bool { return arg.ValueNode.Broken }) {
		return
	}
	var keys []string
	lost := map[string][]neededAPI{}
	for _, need := range c.listNeededAPIs() {
		if key := settings.turningOff(need.api, need.resource); key != "" && need.needed {
			if lost[key] = append(lost[key], need); len(lost[key]) == 1 {
				keys = append(keys, key)
			}
		}
	}
	for _, key := range keys {
		first, written := lost[key][0], key
		if key == coreAPI {
			written = "v1"
		}
		remedy := "take " + written + " out of the list"
		if strings.HasPrefix(key, "api/") {
			var additions []string
			for _, need := range lost[key] {
				additions = append(additions, strings.TrimPrefix(need.api, "/")+"=true")
			}
			remedy += ", or add " + strings.Join(slices.Compact(additions), ",")
		}
		message := fmt.Sprintf("%s=false turns off the %s of %s, so %s", written, first.resource, strings.TrimPrefix(first.api, "/"), first.outcome)
		c.reportNeeded(settings[key].in, message, remedy).WarnIf(first.outcome == noNodeJoins || first.outcome == noKubeletAccess)
	}
}
