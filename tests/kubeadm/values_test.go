package kubeadm_test

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// probingValues lie on both sides of the edges of kubeadm's validation. They are chosen by the end of a field's path.
func probingValues(release catalog.Release) mutate.Values {
	hosts := []any{
		"UPPER.example.com", "a_b", "a.example.com.", "*.example.com", "*", "a.*.com", "10.0.0.1", "010.0.0.1", "fd00::1", "[fd00::1]", "fe80::1%eth0",
		" padded ", strings.Repeat("a", 64), strings.Repeat("a.", 127) + "a",
	}
	endpoints := append([]any{"a:6443", "a:", ":6443", "a:0", "a:65536", "a:+1", "a:06443", "a:https", "[fd00::1]:6443", "[a]:1", "https://a", "https://a:6443"}, hosts...)
	subnets := []any{
		"10.0.0.0/8", "10.0.0.0/7", "10.0.0.0/11", "10.0.0.0/12", "10.0.0.0/24", "10.0.0.0/25", "10.0.0.0/28", "10.0.0.0/29", "10.0.0.0/33", "0.0.0.0/0",
		"10.0.0.1/16", "010.0.0.0/16", "10.0.0.0/016", "10.0.0.0", "fd00::/47", "fd00::/48", "fd00::/64", "fd00::/107", "fd00::/108", "fd00::/125",
		"::ffff:10.0.0.0/112", "10.0.0.0/16,fd00::/56", "10.0.0.0/16,fd00::/112", "10.0.0.0/16, fd00::/112", "10.0.0.0/16,10.1.0.0/16", "10.0.0.0/16,",
	}
	tokens := []any{"abcdef.0123456789abcdef", "ABCDEF.0123456789abcdef", "abcdef.0123456789abcde", "abcdef:0123456789abcdef", "abcdef.0123456789abcdef\n", "abc-ef.0123456789abcdef"}
	bySuffix := map[string][]any{
		"nodeRegistration.name": hosts,
		"SANs[]":                hosts,
		"dnsDomain":             hosts,
		"Endpoint":              endpoints,
		"Subnet":                subnets,
		"oken":                  tokens,
		"advertiseAddress":      {"0.0.0.0", "::", "127.0.0.1", "::1", "169.254.0.1", "224.0.0.1", "010.0.0.1", "fd00::1", "10.0.0.1/24", "10.0.0.1:6443"},
		"bindPort":              {65535, 65536},
		"certificateKey":        {strings.Repeat("aB", 32), strings.Repeat("a", 63), strings.Repeat("a", 62), strings.Repeat("g", 64)},
		"criSocket":             {"unix:///a.sock", "unix:/a.sock", "unix://a/b.sock", "unixa", "UNIX:///a.sock", "tcp://a:1", "npipe:////./pipe/a", "/a b", "a b", "/a%zz", "unix://"},
		"caCertPath":            {"/a.crt", "a.crt", "/a.pem", `C:\a.crt`},
		"kubeConfigPath":        {"https://a/b", "HTTPS://a/b", "http://a/b", "file:///etc/kubernetes/discovery.conf", "file:a", "ftp://a", "%zz", ":a"},
		"ndpoints[]":            {"http://a:2379", "https://a:2379", "HTTPS://a:2379", "a:2379", "10.0.0.1:2379", "https://fd00::1:2379", "https://a b", "unix:///a"},
		"imageRepository": {
			"a", "A", "a/B", "A.b:5000/c", "a:b", "a:5000", "a/", "/a", "a//b", "a/b_c__d-e--f.g", "a/b___c", "a/b._c", "a/-b", "a_b/c", "a_b:1/c", "[fd00::1]:5000/a", "https://a", "a/b:tag", "-a.b/c",
		},
		"imagePullPolicy":     {"Always", "Never", "IfNotPresent", "never"},
		"encryptionAlgorithm": {"RSA-2048", "RSA-3072", "RSA-4096", "ECDSA-P256", "ECDSA-P384", "ML-DSA-65", "RSA"},
		"unmountFlags[]":      {"MNT_FORCE", "MNT_DETACH", "MNT_EXPIRE", "UMOUNT_NOFOLLOW", "mnt_force"},
		"usages":              {[]any{"signing"}, []any{"authentication"}},
		"groups[]":            {"system:bootstrappers:a", "system:bootstrappers:", "system:bootstrappers:a-", "system:bootstrappers:A", "system:masters", "system:bootstrappers:" + strings.Repeat("a", 257)},
		"kubernetesVersion": {
			release.String(), release.String() + ".1", "v" + release.String() + ".0-rc.1", "v" + release.String() + ".1+k3s1", "v" + release.String() + ".01", "v" + release.String() + ".0_x",
			"ci/v" + release.String() + ".0", "v" + (release - 1).String() + ".0", "v" + (release - 1).String() + ".0-rc.1", "v" + (release - 2).String() + ".9",
			"v" + (release + 1).String() + ".0", "v2.0.0", "v0.40.0", " v" + release.String() + ".0", "stable", "stable-1", "latest-" + release.String(), "stable-1.", "stable-01",
		},
	}
	gates := []any{}
	for known := range catalog.Known().All() {
		for _, gate := range catalog.Kubeadm.Gates(known) {
			if catalog.Kubeadm.GateReleases(gate.Name).First() == known {
				gates = append(gates, map[string]any{gate.Name: true}, map[string]any{gate.Name: false})
			}
		}
	}
	bySuffix["featureGates"] = gates

	return func(path string, t catalog.Type) []any {
		if path == "controllerManager.extraArgs" {
			return maskArguments(t)
		}
		for suffix, values := range bySuffix {
			if strings.HasSuffix(path, suffix) && (t == catalog.String || t == catalog.Token || suffix == "bindPort" || suffix == "usages" || suffix == "featureGates") {
				return values
			}
		}
		return nil
	}
}

func maskArguments(t catalog.Type) []any {
	var all []any
	for _, pair := range [][2]string{
		{"node-cidr-mask-size-ipv4", "15"}, {"node-cidr-mask-size-ipv4", "16"}, {"node-cidr-mask-size-ipv4", "32"}, {"node-cidr-mask-size-ipv4", "33"},
		{"node-cidr-mask-size-ipv4", "/24"}, {"node-cidr-mask-size-ipv4", "0x18"}, {"node-cidr-mask-size-ipv4", ""}, {"node-cidr-mask-size", "15"},
	} {
		if t.IsMap() {
			all = append(all, map[string]any{pair[0]: pair[1]})
		} else {
			all = append(all, []any{map[string]any{"name": pair[0], "value": pair[1]}})
		}
	}
	return all
}
