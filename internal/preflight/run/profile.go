package run

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/etcd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

const (
	productUUID = "/sys/class/dmi/id/product_uuid"
	machineID   = "/etc/machine-id"
)

// newProfile sums a host up. The caller adds the time.
func newProfile(survey *check.Survey, plan *preflight.Plan) preflight.Profile {
	h := survey.Host("the profile", plan, facts.Text, facts.Network, facts.KubeletVersion, facts.Runtime, facts.Active)
	profile := preflight.Profile{ProductUUID: finding.Printable(strings.ToLower(strings.TrimSpace(facts.Text.Value(h, productUUID))))}
	if id := strings.TrimSpace(facts.Text.Value(h, machineID)); id != "" && id != "uninitialized" {
		profile.MachineID = digest(id)
	}
	for _, address := range facts.Network.Value(h).Addresses {
		if address.MAC != "" {
			profile.Links = append(profile.Links, preflight.Link{MAC: address.MAC, Address: address.Prefix})
		}
	}
	for _, entry := range plan.IgnoreList().Entries() {
		profile.Ignores = append(profile.Ignores, finding.Printable(secret.MaskShapes(entry)))
	}
	if h.RunsKubelet() {
		describeNode(h, &profile)
		profile.Obstacles = etcd.Obstacles(survey.Host("the profile", plan, etcd.Needs...))
	}
	return profile
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func describeNode(h *check.Host, profile *preflight.Profile) {
	name, fromHost := h.NodeName()
	profile.NodeName, profile.Renamable = finding.Printable(string(secret.Mask([]byte(name)))), fromHost && h.IsBare()
	if profile.NodeName != name {
		profile.NodeName += "#" + digest(name) // names that look like secrets are all masked alike
	}
	if installed, err := facts.InstalledKubelet(h); err == nil {
		profile.Kubelet = installed.String()
	}
	if h.Installed.Release != 0 {
		profile.Kubeadm = h.Installed.Release.String()
	}
	if !h.IsBare() && facts.Runtime.Value(h).Name != "" {
		runtime := facts.Runtime.Value(h)
		profile.Runtime, profile.CgroupDriver = finding.Printable(runtime.Name+" "+runtime.Version), runtime.CgroupDriver
	}

	path, _ := facts.ResolvConf(h)
	profile.Resolvers = map[string]preflight.Resolver{}
	for _, file := range []string{facts.HostResolvConf, model.ResolvedResolvConf, path} {
		if err := facts.Text.Err(h, file); file != "" && (err == nil || probe.IsMissing(err)) {
			profile.Resolvers[finding.Printable(file)], _ = facts.Resolver(h, file)
		}
	}
	if shared, known := sharedResolvConf(h); known {
		profile.SharesResolvConf = new(finding.Printable(shared))
	}
	profile.TakesResolvConf = h.Is(preflight.Join) && h.Kubelet.ByKubeadm && !h.Kubelet.HasFlag("resolvConf") && !h.Kubelet.Patched.Get("resolvConf").IsSet()
	profile.SurelyTakes = profile.TakesResolvConf && h.File.Join != nil && !h.IsBare() && preflight.ConfigOf(h.Kubelet.Args) == model.KubeletConfigPath

	if allocates, err := strconv.ParseBool(h.Args("controllerManager").Value("allocate-node-cidrs")); allocates || err != nil {
		for _, pods := range h.PodRanges() {
			mask, _ := h.View.NodeMask(pods)
			guessed := h.View.Cluster == nil
			if guessed && h.Assumed.NodeMaskSize != 0 && pods.Addr().Is4() {
				mask, guessed = h.Assumed.NodeMaskSize, false
			}
			profile.PodRanges = append(profile.PodRanges, preflight.PodRange{Range: pods.Masked(), NodeMask: mask, Guessed: guessed})
		}
	}
}

// sharedResolvConf returns what the cluster's ConfigMap has, or what init will put there: the file's setting or,
// with an older kubeadm, the default of its own host.
func sharedResolvConf(h *check.Host) (path string, known bool) {
	if stored := h.Membership.ResolvConf; h.Is(preflight.Member) && stored != nil {
		return *stored, true
	}
	known = h.Is(preflight.Init) && h.Kubelet.ByKubeadm && h.Kubelet.Known
	if set := h.View.Kubelet.Get("resolvConf"); set.IsSet() {
		return set.Str(), known
	}
	if !h.Kubeadm.Has(&catalog.ResolvConfStaysOnItsNode) && facts.Active.Value(h, facts.Resolved) {
		return model.ResolvedResolvConf, known
	}
	return "", known
}
