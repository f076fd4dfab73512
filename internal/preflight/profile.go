package preflight

import (
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

const (
	productUUID = "/sys/class/dmi/id/product_uuid"
	machineID   = "/etc/machine-id"
)

// Profile is what one host is compared with the others by. A field is empty where it is not known.
type Profile struct {
	// NodeName is empty for a host that only runs etcd. Renamable tells that it is merely a bare host's name, which installers often change.
	NodeName  string `json:"node_name,omitempty"`
	Renamable bool   `json:"renamable,omitempty"`

	ProductUUID string `json:"product_uuid,omitempty"`
	// MachineID is a digest, because the ID itself is meant to stay on the host.
	MachineID string `json:"machine_id,omitempty"`
	Links     []Link `json:"links,omitempty"`
	// Time is the host's clock at the start and at the end of the run, in seconds since 1970.
	Time [2]float64 `json:"time"`

	Kubelet      string `json:"kubelet,omitempty"`
	Runtime      string `json:"runtime,omitempty"`
	Kubeadm      string `json:"kubeadm,omitempty"`
	CgroupDriver string `json:"cgroup_driver,omitempty"`

	// Resolvers holds the state of each resolver file that the kubelet may be given.
	Resolvers map[string]Resolver `json:"resolvers,omitempty"`
	// SharesResolvConf is what the cluster hands to joining nodes, or will after this host's init. It points to "" for nothing.
	SharesResolvConf *string `json:"shares_resolv_conf,omitempty"`
	// TakesResolvConf tells that the host's kubelet gets that, and SurelyTakes that no unseen patch or installer can change it.
	TakesResolvConf bool `json:"takes_resolv_conf,omitempty"`
	SurelyTakes     bool `json:"surely_takes,omitempty"`

	PodRanges []PodRange `json:"pod_ranges,omitempty"`
	// Ignores is the host's whole ignore list, which also covers its part in a fault of the fleet.
	Ignores []string `json:"ignores,omitempty"`
}

// Link is a physical interface with one of its addresses.
type Link struct {
	MAC     string       `json:"mac"`
	Address netip.Prefix `json:"address"`
}

// PodRange is a range from which the controller manager gives each node a subnet.
type PodRange struct {
	Range    netip.Prefix `json:"range"`
	NodeMask int          `json:"node_mask"`
	// Guessed tells that nothing says whether the cluster uses such subnets, or of what size.
	Guessed bool `json:"guessed,omitempty"`
}

// NewProfile sums a host up. The caller adds the time.
func NewProfile(plan *Plan, facts *Facts) Profile {
	j := &judge{Plan: plan, Facts: facts}
	profile := Profile{ProductUUID: secret.Safe(strings.ToLower(strings.TrimSpace(j.Texts[productUUID].Value)))}
	if id := strings.TrimSpace(j.Texts[machineID].Value); id != "" && id != "uninitialized" {
		profile.MachineID = digest(id)
	}
	for _, address := range j.Network.Value.Addresses {
		if address.MAC != "" {
			profile.Links = append(profile.Links, Link{address.MAC, address.Prefix})
		}
	}
	for _, entry := range plan.IgnoreList().entries {
		profile.Ignores = append(profile.Ignores, secret.Safe(entry))
	}
	if j.RunsKubelet() {
		j.describeNode(&profile)
	}
	return profile
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

func (j *judge) describeNode(profile *Profile) {
	name, fromHost := j.nodeName()
	profile.NodeName, profile.Renamable = secret.Safe(name), fromHost && j.isBare()
	if profile.NodeName != name {
		profile.NodeName += "#" + digest(name) // names that look like secrets are all masked alike
	}
	if installed := j.installedKubelet(); installed != nil {
		profile.Kubelet = installed.String()
	}
	if j.Installed.Release != 0 {
		profile.Kubeadm = j.Installed.Release.String()
	}
	if runtime := j.Runtime.Value; runtime.Name != "" {
		profile.Runtime, profile.CgroupDriver = secret.Safe(runtime.Name+" "+runtime.Version), runtime.CgroupDriver
	}

	path, _ := j.effectiveResolvConf()
	profile.Resolvers = map[string]Resolver{}
	for _, file := range []string{hostResolvConf, model.ResolvedResolvConf, path} {
		if text := j.Texts[file]; file != "" && (text.Err == nil || text.Missing()) {
			profile.Resolvers[secret.Safe(file)], _ = j.resolver(file)
		}
	}
	if shared, known := j.sharedResolvConf(); known {
		profile.SharesResolvConf = new(secret.Safe(shared))
	}
	_, byFlag := j.kubelet.flags["resolv-conf"]
	profile.TakesResolvConf = j.is(Join) && j.kubelet.byKubeadm && !byFlag && !j.kubelet.patched.Get("resolvConf").IsSet()
	profile.SurelyTakes = profile.TakesResolvConf && j.File.Join != nil && !j.isBare() && !j.isKubesprays()

	if allocates, err := strconv.ParseBool(j.args("controllerManager").Value("allocate-node-cidrs")); allocates || err != nil {
		for _, pods := range j.podRanges() {
			mask, _ := j.cluster.NodeMask(pods)
			guessed := j.cluster.Cluster == nil
			if guessed && j.Assumed.NodeMaskSize != 0 && pods.Addr().Is4() {
				mask, guessed = j.Assumed.NodeMaskSize, false
			}
			profile.PodRanges = append(profile.PodRanges, PodRange{pods.Masked(), mask, guessed})
		}
	}
}

// sharedResolvConf returns what the cluster's ConfigMap has, or what init will put there: the file's setting or,
// until 1.35.9, 1.36.5 and 1.37.1, the default of its own host.
func (j *judge) sharedResolvConf() (path string, known bool) {
	if stored := j.Membership.ResolvConf; j.is(Member) && stored != nil {
		return *stored, true
	}
	known = j.is(Init) && j.kubelet.byKubeadm && j.kubelet.known
	if set := j.cluster.Kubelet.Get("resolvConf"); set.IsSet() {
		return set.Str(), known
	}
	kubeadm := j.Kubeadm
	leaks := kubeadm.before(35, 9) || kubeadm.Release == 36 && kubeadm.Patch < 5 || kubeadm.Release == 37 && kubeadm.Patch < 1
	if leaks && j.Resolved.Value {
		return model.ResolvedResolvConf, known
	}
	return "", known
}
