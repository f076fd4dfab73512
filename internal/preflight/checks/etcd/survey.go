package etcd

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"maps"
	"net"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/etcd"
)

// observation is what this host sees of its cluster's etcd.
type observation struct {
	etcd.Cluster
	// Unasked is why etcd was not asked, or "".
	Unasked string
	// Local tells that kubeadm runs it. Endpoints are those that were asked first.
	Local     bool
	Endpoints []string
	// Guessed tells that etcd may not be at the Endpoints at all.
	Guessed bool
}

var survey = &check.Fact[observation]{Name: "etcd", Timeout: facts.SeveralRequests, Needs: []check.Need{facts.Text, facts.Path, facts.Discovery, facts.Uploaded}, Derive: look}

func look(_ context.Context, h *check.Host) (seen observation, err error) {
	var credentials *tls.Config
	switch {
	case h.IsBare() && !h.HasLocalEtcd():
		return observation{Unasked: "the installer has yet to provide the certificates for etcd"}, nil
	case h.Is(preflight.Init):
		seen.Endpoints = configuredEndpoints(h)
		credentials, err = facts.ExternalEtcd(h.Plan).Credentials()
	case !h.Is(preflight.Join):
		seen, credentials, err = asAPIServer(h)
	case !facts.IsFound(h):
		return observation{Unasked: "the cluster was not asked"}, nil
	case h.HasLocalEtcd():
		seen, credentials, err = asNewMember(h)
	default:
		seen, credentials, err = asNewClient(h)
	}
	seen.Endpoints = slices.DeleteFunc(slices.Clone(seen.Endpoints), func(endpoint string) bool { return !strings.HasPrefix(endpoint, "http") })
	if len(seen.Endpoints) == 0 && err == nil {
		seen.Unasked = cmp.Or(seen.Unasked, "nothing names an http or https endpoint of etcd")
	}
	if err != nil || seen.Unasked != "" {
		return seen, err
	}
	joins := seen.Local && h.Is(preflight.Join)
	seen.Cluster = etcd.Survey{Endpoints: seen.Endpoints, Credentials: credentials, AskMembers: seen.Local, TryPeers: joins, Timeout: h.Timeout}.Examine()
	return seen, nil
}

const lacksCertificates = "this host has no certificates for etcd"

func configuredEndpoints(h *check.Host) []string {
	return h.View.Cluster.Get("etcd.external.endpoints").Strings()
}

// asAPIServer goes the way of the host's own API server, whose manifest is right where a file may be stale.
func asAPIServer(h *check.Host) (observation, *tls.Config, error) {
	manifest := preflight.Manifest(string(catalog.APIServer))
	text, err := facts.Text.Get(h, manifest)
	if err != nil {
		return observation{}, nil, err
	}
	var args model.Args
	var mounts model.Mounts
	for _, pod := range input.Parse(manifest, []byte(text), "").Roots() {
		if containers := pod.At("spec.containers").Items(); len(containers) > 0 {
			args, _ = model.ReadContainer(containers[0], catalog.APIServer)
			mounts = model.ContainerMounts(pod, containers[0])
		}
	}
	onHost := func(flag string) string {
		if _, path, _ := mounts.Holder(args.Value(flag)); path != "" {
			return path
		}
		return args.Value(flag)
	}
	credentials, err := probe.EtcdAccess{CAFile: onHost("etcd-cafile"), CertFile: onHost("etcd-certfile"), KeyFile: onHost("etcd-keyfile")}.Credentials()
	local := facts.Exists(h, preflight.Manifest("etcd")) && !h.View.Cluster.Get("etcd.external").IsSet()
	return observation{Local: local, Endpoints: strings.Split(args.Value("etcd-servers"), ",")}, credentials, err
}

// asNewMember begins at the control plane that answers. kubeadm lists etcd's pods for that, but only an administrator may.
func asNewMember(h *check.Host) (seen observation, credentials *tls.Config, err error) {
	file := func(name string) []byte {
		return sharedFile(h, strings.ReplaceAll(name, "/", "-"), path.Join(h.CertificatesDir(), name))
	}
	ca, key := file("etcd/ca.crt"), file("etcd/ca.key")
	switch certificate := file("etcd/healthcheck-client.crt"); {
	case len(ca) > 0 && len(key) > 0:
		credentials, err = etcd.IssueCredentials(ca, key)
	case len(ca) > 0 && len(certificate) > 0:
		credentials, err = etcd.Credentials(ca, certificate, file("etcd/healthcheck-client.key"))
	default:
		return observation{Unasked: lacksCertificates}, nil, nil
	}
	address, unknown := facts.Discovery.Value(h).ControlPlane()
	args := h.Args("apiServer")
	return observation{
		Local: true, Endpoints: []string{"https://" + net.JoinHostPort(address, strconv.Itoa(model.EtcdClientPort))},
		Guessed: args.Value("advertise-address") != "" || args.Value("external-hostname") != "",
	}, credentials, cmp.Or(err, unknown)
}

// asNewClient goes the way of a joining control plane to an external etcd.
func asNewClient(h *check.Host) (observation, *tls.Config, error) {
	external, lacking := facts.ExternalEtcd(h.Plan), false
	file := func(uploaded, path string) []byte {
		content := sharedFile(h, uploaded, path)
		lacking = lacking || path != "" && len(content) == 0
		return content
	}
	credentials, err := etcd.Credentials(file(discovery.ExternalEtcdCA, external.CAFile),
		file(discovery.ExternalEtcdCertificate, external.CertFile), file(discovery.ExternalEtcdKey, external.KeyFile))
	if lacking {
		return observation{Unasked: lacksCertificates}, nil, nil
	}
	return observation{Endpoints: configuredEndpoints(h)}, credentials, err
}

// sharedFile returns a file of the control planes as the join will find it: the uploaded one, or else the host's.
func sharedFile(h *check.Host, uploaded, path string) []byte {
	if path == "" {
		return nil
	}
	if facts.OpensUploaded(h.Plan) && facts.Uploaded.Value(h).Files[uploaded] != "" {
		return []byte(facts.Uploaded.Value(h).Files[uploaded])
	}
	return []byte(facts.Text.Value(h, path))
}

// answers returns the statuses that tell something, by their endpoints in order.
func (s observation) answers() (endpoints []string) {
	for _, endpoint := range slices.Sorted(maps.Keys(s.Statuses)) {
		if s.Statuses[endpoint].Answers() {
			endpoints = append(endpoints, endpoint)
		}
	}
	return endpoints
}

// describeMember tells a member by what etcdctl shows of it.
func describeMember(m etcd.Member) string {
	return strings.TrimSpace(fmt.Sprintf("%s (ID %s, at %s)", m.Name, m.ID, strings.Join(m.PeerURLs, ", ")))
}
