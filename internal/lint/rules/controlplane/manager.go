package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-controller-manager/app/options/options.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kube-controller-manager/app/options/csrsigningcontroller.go

var managerLimits = []limit{
	{"attach-detach-reconcile-sync-period", 1, unlimited},
	{"concurrent-cron-job-syncs", 1, unlimited},
	{"concurrent-daemonset-syncs", 1, unlimited},
	{"concurrent-device-taint-eviction-syncs", 1, unlimited},
	{"concurrent-ephemeralvolume-syncs", 1, unlimited},
	{"concurrent-eviction-request-syncs", 1, 50},
	{"concurrent-horizontal-pod-autoscaler-syncs", 1, unlimited},
	{"concurrent-imperative-eviction-responder-syncs", 1, 50},
	{"concurrent-job-syncs", 1, unlimited},
	{"concurrent-resourceclaim-syncs", 1, unlimited},
	{"concurrent-service-endpoint-syncs", 1, 50},
	{"concurrent-statefulset-syncs", 1, unlimited},
	{"max-endpoints-per-slice", 1, 1000},
	{"mirroring-concurrent-service-endpoint-syncs", 1, 50},
	{"mirroring-max-endpoints-per-subset", 1, 1000},
}

// controllerLimits are enforced by one controller, as it starts.
var controllerLimits = []struct {
	controller string
	limit
}{
	{"horizontal-pod-autoscaler-controller", limit{"horizontal-pod-autoscaler-sync-period", aboveZero, unlimited}},
	{"legacy-serviceaccount-token-cleaner-controller", limit{"legacy-service-account-token-clean-up-period", aboveZero, unlimited}},
}

func (c command) controllerManager() {
	if c.isUsual() {
		return
	}
	c.within(managerLimits...)
	for _, l := range controllerLimits {
		if c.Has(l.flag) && c.runs(l.controller) {
			c.within(l.limit)
		}
	}
	c.client(model.ControllerManagerPort)
	c.controllers()
	c.neededOfManager()
	c.podRanges()
	c.signers()
	c.garbageCollector()
	if n := c.Given("enable-leader-migration"); n != nil && c.IsOn("enable-leader-migration") && c.IsOn("leader-elect") &&
		catalog.LeaderMigrationExits.In(c.Release) {
		c.Report(flagValue, n, "the controller manager of %s exits when it wins the migration lease, unless a later patch release mends that", c.Release).
			Remedy("remove it: no controller is left to migrate").Warn()
	}
	c.cloudProvider()
	if n := c.Given("cluster-domain"); n != nil && !expect.IsSubdomain(n.Str()) {
		c.Report(flagValue, n, "%s is not a domain name", words.Show(n)).Remedy("write a name in lower case, such as cluster.local")
	}
	if recovery := "leader-elect-recovery-deadline"; c.Given(recovery) != nil {
		if seconds, _ := c.number(recovery); seconds != 0 {
			c.needsGate(recovery, "LeaderElectionRecovery")
			if c.Gates().Enabled("CoordinatedLeaderElection") {
				c.Report(conflictingFlags, c.Value(recovery), "'%s' cannot be used with the gate CoordinatedLeaderElection", recovery).Remedy("remove one of the two")
			}
		}
	}
}

func (c command) garbageCollector() {
	const migrator = "storage-version-migrator-controller"
	n := c.filled("enable-garbage-collector")
	if n == nil || c.IsOn("enable-garbage-collector") || !c.runs(migrator) {
		return
	}
	if gates := c.Gates(); gates.Enabled("StorageVersionMigrator") && gates.Enabled("InformerResourceVersion") {
		c.Report(conflictingFlags, n, "the storage version migrator needs the garbage collector").Remedy("remove this, or add -%s to 'controllers'", migrator)
	}
}

func (c command) signers() {
	const sharedCert, sharedKey = "cluster-signing-cert-file", "cluster-signing-key-file"
	for _, signer := range []string{"kubelet-serving", "kubelet-client", "kube-apiserver-client", "legacy-unknown"} {
		cert, key := "cluster-signing-"+signer+"-cert-file", "cluster-signing-"+signer+"-key-file"
		c.together(cert, key)
		if c.filled(cert) != nil && c.text(sharedCert)+c.text(sharedKey) != "" {
			shared := sharedCert
			if c.text(sharedCert) == "" {
				shared = sharedKey
			}
			c.conflict(cert, shared).Remedy(`set '%s' and '%s' to ""`, sharedCert, sharedKey)
		}
	}
	// With one of these it starts, and signs nothing.
	c.warnIf(true, func() { c.together(sharedCert, sharedKey) })
	c.together("service-serving-signer-cert", "service-serving-signer-key")
	c.together("service-serving-signer-cert", "service-serving-trust-bundle")
}
