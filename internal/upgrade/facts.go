package upgrade

import (
	"os"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeletconfig"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// facts is what is known of a cluster.
type facts struct {
	// Version is the API server's, and StoredVersion the one in kubeadm-config.
	Version, StoredVersion string
	Nodes                  []kubeapi.Node
	// Live is false where the versions come from the options. Nothing below is known then.
	Live bool

	NodesRefused  error
	APIServerTags map[string]string
	// Stored holds those of kubeadm's documents that the cluster has.
	Stored map[kubeapi.Slot]string
	// Leaks tells that the kubelet's document has one host's resolvConf.
	Leaks bool
	// Unread holds the refusals of what kubeadm does without.
	Unread []error
	DNS    dnsFacts

	BlockingBudgets []string
	DeprecatedAPIs  []kubeapi.DeprecatedAPI

	// OnControlPlane tells that this machine is one of the control-plane nodes.
	OnControlPlane   bool
	MissingManifests []string
}

type dnsFacts struct {
	// Tags has the image tag of each Deployment. It is empty where there is no Corefile to migrate.
	Tags     []string
	Corefile string
	// CustomTag is the stored dns.imageTag.
	CustomTag string
	// Unread tells why the Corefile or the Deployments are not known.
	Unread error
}

func givenFacts(options Options) (facts, error) {
	given := facts{Version: options.ClusterVersion}
	for _, kubelet := range options.KubeletVersions {
		given.Nodes = append(given.Nodes, kubeapi.Node{KubeletVersion: kubelet})
	}
	_, err := parseVersion("the cluster's version", given.Version)
	return given, err
}

// gather only reads.
func gather(options kubeapi.Options) (facts, error) {
	client, err := kubeapi.Connect(options)
	if err != nil {
		return facts{}, err
	}
	f := facts{Live: true, Stored: map[kubeapi.Slot]string{}}
	for _, read := range []func(*kubeapi.Client) error{f.readStored, f.readVersions, f.readDNS} {
		if err := read(client); err != nil {
			return facts{}, err
		}
	}
	f.readUsage(client)
	f.lookAtHost()
	return f, nil
}

func (f *facts) readStored(client *kubeapi.Client) error {
	for _, slot := range storedSlots() {
		text, err := client.Document(slot)
		switch optional := slot == kubeapi.ProxyConfiguration; {
		case optional && kubeapi.IsNotFound(err):
			continue
		case optional && kubeapi.IsForbidden(err):
			f.Unread = append(f.Unread, err)
			continue
		case err != nil:
			return err
		}
		part, err := input.Parse(slot.String(), []byte(text), "").Document(slot.Kind)
		if err != nil {
			return err
		}
		f.Stored[slot] = text
		switch slot {
		case kubeapi.KubeletConfiguration:
			f.Leaks = kubeletconfig.Leaks(part)
		case kubeapi.ClusterConfiguration:
			f.StoredVersion, f.DNS.CustomTag = part.Root.Get("kubernetesVersion").Str(), part.Root.At("dns.imageTag").Str()
		}
	}
	return nil
}

func storedSlots() []kubeapi.Slot {
	return []kubeapi.Slot{kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration, kubeapi.ProxyConfiguration}
}

func (f *facts) readVersions(client *kubeapi.Client) (err error) {
	if f.Version, err = client.Version(); err != nil {
		return err
	}
	if f.Nodes, err = client.Nodes(); kubeapi.IsForbidden(err) {
		f.NodesRefused = err
	} else if err != nil {
		return err
	}
	switch f.APIServerTags, err = client.APIServerTags(); {
	case kubeapi.IsForbidden(err):
		f.Unread = append(f.Unread, err)
	case !kubeapi.IsNotFound(err):
		return err
	}
	return nil
}

func (f *facts) readDNS(client *kubeapi.Client) error {
	configMap, err := client.ConfigMap(kubeapi.Corefile)
	if err == nil {
		f.DNS.Tags, err = client.DNSTags()
	}
	switch {
	case kubeapi.IsForbidden(err):
		f.DNS.Unread = err
	case err != nil && !kubeapi.IsNotFound(err):
		return err
	case len(f.DNS.Tags) > 0:
		f.DNS.Corefile, f.DNS.Unread = configMap.Document(kubeapi.Corefile)
	}
	return nil
}

// readUsage reads what gives only warnings, so no failure of it ends the run.
func (f *facts) readUsage(client *kubeapi.Client) {
	var budgetsErr, metricsErr error
	f.BlockingBudgets, budgetsErr = client.BlockingBudgets()
	f.DeprecatedAPIs, metricsErr = client.DeprecatedAPIs()
	for _, err := range []error{budgetsErr, metricsErr} {
		if err != nil && !kubeapi.IsNotFound(err) {
			f.Unread = append(f.Unread, err)
		}
	}
}

// lookAtHost takes the machine for a control-plane node if it has a manifest or the name of one.
// admin.conf says nothing: people copy it to workers and laptops.
func (f *facts) lookAtHost() {
	components := []catalog.Component{catalog.APIServer, catalog.ControllerManager, catalog.Scheduler}
	for _, component := range components {
		if path := preflight.Manifest(string(component)); probe.Lacks(path) {
			f.MissingManifests = append(f.MissingManifests, path)
		}
	}
	name, _ := os.Hostname() // without one, the manifests decide
	f.OnControlPlane = len(f.MissingManifests) < len(components) ||
		slices.ContainsFunc(f.Nodes, func(node kubeapi.Node) bool { return node.ControlPlane && strings.EqualFold(node.Name, name) })
}
