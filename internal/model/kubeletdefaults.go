package model

import (
	"path/filepath"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/kubelet.go

// followsNode reports whether kubeadm takes a setting from nodeRegistration, whatever the kubelet's document says.
func (k *KubeletSettings) followsNode(path string) bool {
	return k.view.ByKubeadm && path == "containerRuntimeEndpoint"
}

// afterKubeadm returns what kubeadm writes in place of n.
func (k *KubeletSettings) afterKubeadm(n *yamldoc.Node, path string) *yamldoc.Node {
	cluster := k.view.Cluster
	switch {
	case k.followsNode(path):
		return textOf(n, k.Node.Get("nodeRegistration.criSocket"))
	case path == "rotateCertificates" && !n.IsTrue():
		return n.Instead(yamldoc.Bool, "true")
	case n.IsZero() && (path == "enforceNodeAllocatable" || path == "evictionHard"):
		// kubeadm leaves out what is empty, and for these two the kubelet has a default that is not.
		return n.Instead(yamldoc.Absent, "")
	case n.IsSet() && (n.Kind != yamldoc.String || n.Text != ""):
		return n
	}
	switch path {
	case "staticPodPath":
		return n.Instead(yamldoc.String, ManifestDir)
	case "cgroupDriver":
		return n.Instead(yamldoc.String, "systemd")
	case "clusterDomain":
		return textOf(n, cluster.Value("networking.dnsDomain"))
	case "authentication.x509.clientCAFile":
		file := textOf(n, cluster.Value("certificatesDir"))
		file.Text = filepath.Join(file.Text, "ca.crt")
		return file
	case "clusterDNS":
		address, ok := k.view.DNSAddress()
		if !ok {
			return unknown(n)
		}
		servers := n.Instead(yamldoc.List, "")
		servers.Add("", yamldoc.String, address.String())
		return servers
	}
	return n
}

// dependentDefault returns the kubelet's defaults that the catalog cannot hold, and nil for the others.
// They are worked out before flags apply.
func (k *KubeletSettings) dependentDefault(n *yamldoc.Node, path string) *yamldoc.Node {
	switch path {
	case "evictionHard":
		return k.hardThresholds(n)
	case "podPidsLimit":
		if limit, _ := n.Int(); limit < 0 {
			return n.Instead(yamldoc.Int, "-1")
		}
	case "nodeStatusReportFrequency":
		update := k.Document.Get("nodeStatusUpdateFrequency")
		if own, _ := n.Duration(); own == 0 {
			if interval, _ := update.Duration(); interval != 0 {
				return n.Instead(yamldoc.String, update.Text)
			}
		}
	case "serializeImagePulls":
		if parallel, _ := k.Document.Get("maxParallelImagePulls").Int(); !n.IsSet() {
			// A drop-in comes too late to change the main file's default.
			return n.Instead(yamldoc.Bool, strconv.FormatBool(parallel < 2 || k.view.As == input.AsKubeletDropIn))
		}
	case "crashLoopBackOff.maxContainerRestartPeriod":
		return k.gatedDefault(n, "KubeletCrashLoopBackOffMax", "5m0s")
	case "imagePullCredentialsVerificationPolicy":
		return k.gatedDefault(n, "KubeletEnsureSecretPulledImages", "NeverVerifyPreloadedImages")
	}
	return nil
}

// gatedDefault fills in a default that exists only while a gate is on. For this the document's gate counts before the flag's.
func (k *KubeletSettings) gatedDefault(n *yamldoc.Node, gate, text string) *yamldoc.Node {
	on := k.Gates().Enabled(gate)
	if written := k.Document.Get("featureGates").Get(gate); written.IsSet() {
		on = written.IsTrue()
	}
	if on && n.IsZero() {
		return n.Instead(yamldoc.String, text)
	}
	return n
}

// hardThresholds adds the default thresholds, which one threshold of the user's own turns off unless they are to be merged.
func (k *KubeletSettings) hardThresholds(n *yamldoc.Node) *yamldoc.Node {
	if n.IsSet() && !k.Document.Get("mergeDefaultEvictionSettings").IsTrue() {
		return n
	}
	merged := n.Instead(yamldoc.Map, "")
	merged.Children = append(merged.Children, n.Entries()...)
	for _, threshold := range [][2]string{
		{"memory.available", "100Mi"},
		{"nodefs.available", "10%"},
		{"nodefs.inodesFree", "5%"},
		{"imagefs.available", "15%"},
		{"imagefs.inodesFree", "5%"},
	} {
		if !n.Get(threshold[0]).IsSet() {
			merged.Add(threshold[0], yamldoc.String, threshold[1])
		}
	}
	return merged
}

// textOf puts another node's string in the place of n. Without such a string the value is unknown.
func textOf(n, source *yamldoc.Node) *yamldoc.Node {
	if source.Str() == "" {
		return unknown(n)
	}
	return n.Instead(yamldoc.String, source.Str())
}
