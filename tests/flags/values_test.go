package flags

import (
	_ "embed" // for the written trials
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

//go:embed testdata/trials.txt
var writtenTrials string

// trials returns every flag and gate that any release gives the program, with right and wrong values.
func (s *subject) trials() []trial {
	all := s.gateTrials()
	if s.component == catalog.Proxy || s.component == catalog.Kubeadm {
		return all
	}
	seen := map[string]bool{}
	for release := range catalog.Known().All() {
		for _, flag := range s.component.Flags(release) {
			if !seen[flag.Name] {
				seen[flag.Name] = true
				all = append(all, s.flagTrials(flag.Name)...)
			}
		}
	}
	for line := range strings.Lines(writtenTrials) {
		if components, text, _ := strings.Cut(line, ": "); slices.Contains(strings.Fields(components), strings.TrimPrefix(string(s.component), "kube-")) {
			all = append(all, parse(strings.NewReplacer("PKI/", pki, "PREVIOUS", (s.release-1).String(), "RELEASE", s.release.String()).Replace(text)))
		}
	}
	switch s.component {
	case catalog.APIServer:
		all = append(all, listTrials(catalog.AdmissionPlugins, "enable-admission-plugins=%")...)
		all = append(all, listTrials(catalog.APIVersions, "runtime-config=%=true")...)
	case catalog.ControllerManager:
		all = append(all, listTrials(catalog.Controllers, "controllers=*,%")...)
	}
	return all
}

// listTrials tries the names that all releases have in one argument, and each other name alone.
func listTrials(list catalog.List, pattern string) []trial {
	flag, member, _ := strings.Cut(pattern, "=")
	var all []trial
	var common []string
	seen := map[string]bool{}
	for release := range catalog.Known().All() {
		for _, name := range list.Names(release) {
			value := strings.Replace(member, "%", name, 1)
			switch {
			case seen[name]:
			case name == "AlwaysDeny":
				// It stops only a server that has yet to make its first objects.
				all = append(all, trial{{flag, value}, {"etcd-prefix", "/new"}})
			case list.Releases(name) == catalog.Known() && name != "EventRateLimit" && name != "ImagePolicyWebhook":
				common = append(common, value)
			default:
				all = append(all, trial{{flag, value}})
			}
			seen[name] = true
		}
	}
	return append(all, trial{{flag, strings.Join(common, ",")}})
}

// sharers all have the same gates and read them with the same code, so each tries a share of those that are refused by name or lock.
var sharers = []catalog.Component{catalog.APIServer, catalog.ControllerManager, catalog.Scheduler, catalog.Kubelet, catalog.Proxy}

// backported are in the catalog of 1.30, which is that of its last patch, but not in the packaged one.
var backported = []string{"OrderedNamespaceDeletion"}

func (s *subject) gateTrials() []trial {
	var all []trial
	seen := map[string]bool{}
	for release := range catalog.Known().All() {
		for _, some := range s.component.Gates(release) {
			if seen[some.Name] || s.version == "1.30.3" && slices.Contains(backported, some.Name) {
				continue
			}
			seen[some.Name] = true
			share := slices.Index(sharers, s.component)
			gate, known := s.component.Gate(some.Name, s.release)
			for _, on := range []bool{true, false} {
				plain := !known || gate.Locked && gate.Default != on
				if (known || on) && (!plain || share < 0 || len(seen)%len(sharers) == share) {
					all = append(all, trial{{gatesFlag, some.Name + "=" + strconv.FormatBool(on)}})
				}
			}
		}
	}
	return all
}

func (s *subject) flagTrials(name string) []trial {
	flag, known := s.component.Flag(name, s.release)
	if !known {
		return []trial{{{name, "1"}}}
	}
	var all []trial
	for _, value := range s.values(flag) {
		if !s.isInconclusive(name, value) {
			one := slices.DeleteFunc(parse(s.context(name)), func(a arg) bool { return a.name == name })
			all = append(all, append(one, arg{name, value}))
		}
	}
	return all
}

func (s *subject) values(flag catalog.Flag) []string {
	usual := strings.TrimPrefix(strings.Trim(flag.Default, "[]"), "<nil>")
	values := []string{usual, "bogus"}
	switch {
	case flag.Name == gatesFlag:
		return []string{"bogus", "bogus=true", "AllBeta=maybe"}
	case s.component == catalog.Kubelet:
		// What a kubelet's well-formed values mean is tried in tests/kubelet.
		if flag.Type == "string" || flag.Type == "stringSlice" {
			return values[:1]
		}
	case flag.Type == "bool":
		values = []string{"true", "false", "yes"}
	case flag.Type == "duration":
		values = []string{usual, "-1s", "0s", "1s", "1d"}
	case catalog.Type(flag.Type).IsInteger() && !strings.HasSuffix(flag.Type, "Slice") || catalog.Type(flag.Type).IsFloat():
		values = []string{usual, "-1", "0", "1", "1001", "1k"}
	default:
		values = append(values, "")
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// context returns the arguments without which a flag is not looked at.
func (s *subject) context(name string) string {
	switch {
	case s.component != catalog.APIServer:
		return ""
	case strings.HasPrefix(name, "audit-log-"):
		return "audit-policy-file=" + auditPolicy + " audit-log-path=- audit-log-mode=batch"
	case strings.HasPrefix(name, "audit-webhook-"):
		return "audit-policy-file=" + auditPolicy + " audit-webhook-config-file=" + webhook
	case strings.HasPrefix(name, "oidc-"):
		return "oidc-issuer-url=https://127.0.0.1:1 oidc-client-id=kubernetes"
	case strings.HasPrefix(name, "authentication-token-webhook-"):
		return "authentication-token-webhook-config-file=" + webhook
	case strings.HasPrefix(name, "authorization-webhook-"):
		return "authorization-mode=Node,RBAC,Webhook authorization-webhook-config-file=" + webhook
	}
	return ""
}

// isInconclusive leaves out values whose fate depends on the node, and those with which the program runs on but does no work.
func (s *subject) isInconclusive(name, value string) bool {
	switch name {
	case "etcd-servers", "master":
		return value == "bogus"
	case "etcd-cafile", "etcd-certfile", "etcd-keyfile":
		return value == ""
	case "fail-cgroupv1", "memory-mlock", "experimental-memory-mlock":
		return value == "true"
	case "kubeconfig", "config":
		return s.component == catalog.Kubelet
	case "controller-start-interval":
		return value == "1s"
	case "leader-elect-resource-name", "leader-elect-resource-namespace":
		return !strings.HasPrefix(value, "kube-")
	case "request-timeout":
		return !strings.HasPrefix(value, "1m") && value != "1d"
	case "max-request-bytes":
		return value == "0" || value == "1"
	case "kube-api-content-type", "client-crl-file", "peer-crl-file", "log-outputs":
		return value == "bogus"
	case "enable-leader-migration":
		return value == "true" && s.release >= 36
	case "node-cidr-mask-size", "node-cidr-mask-size-ipv4":
		return value == "1001"
	case "pod-manifest-path":
		return true
	case "controllers":
		return value == ""
	case "kube-api-qps", "kube-api-burst":
		return value == "1" && s.component == catalog.ControllerManager
	}
	return false
}
