package preflight_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	etcdDir = "DirAvailable--var-lib-etcd"
	// anyCgroups lets the later releases pass on a machine with cgroup v1.
	anyCgroups = "--ignore-preflight-errors=SystemVerification,FailCgroupV1"
)

// This follows a real init step by step, and then compares the operations for which kubeadm needs a cluster.
func TestMembersAndTheirOperations(t *testing.T) {
	sample := []string{harness.Reference}
	if harness.Full() {
		sample = versions()
	}
	for _, version := range sample {
		t.Run(version, func(t *testing.T) {
			plane := harness.NewControlPlane(t, version, "kube-apiserver")
			n := newNode(t, version)
			if n == nil {
				return
			}
			t.Setenv("PATH", binDir+":"+os.Getenv("PATH"))
			config := n.initFile("", "controlPlaneEndpoint: "+harness.NodeAddress+":6443\n")
			plane.Prepare(t, config)
			put(t, "/var/lib/etcd/member", "")
			listen(t, ":10250")
			n.checkFile(t, config).expect(t, "Membership", warn, "no working member", "unreachable").expect(t, etcdDir, fail)

			server := plane.StartAPIServer(t)
			n.checkFile(t, config).expect(t, "Membership", warn, "not found").expect(t, "Port-6443", fail, "kube-apiserver")
			harness.Connect(t, harness.SuperAdminConf).Do(t, "POST", "/api/v1/nodes", map[string]any{
				"metadata": map[string]any{"name": harness.NodeName, "labels": map[string]string{"kubernetes.io/hostname": harness.NodeName}},
				"status":   map[string]any{"nodeInfo": map[string]string{"kubeletVersion": "v" + version}},
			}, nil)
			n.checkFile(t, config).expect(t, "Membership", warn, "an earlier init stopped").expect(t, etcdDir, fail)

			script(t, "systemctl", systemctl("systemd-resolved"))
			put(t, "/run/systemd/resolve/resolv.conf", "nameserver 192.0.2.53\n")
			plane.MustKubeadm(t, config+kubeletDocument("resolvConf: /run/systemd/resolve/resolv.conf\n"), "init", "--skip-phases=preflight,wait-control-plane,certs,kubeconfig,addon")
			member := n.checkFile(t, config, anyCgroups).mustPass(t, "member").expect(t, "Membership", pass, "working member").expect(t, etcdDir, skip).expect(t, "CRI", pass)
			if shared := member.Profile.SharesResolvConf; shared == nil || *shared != "/run/systemd/resolve/resolv.conf" {
				t.Errorf("the cluster's resolvConf was not read:\n%s", member.text)
			}
			n.checkFile(t, config, "--operation=init").expect(t, etcdDir, fail)

			t.Run("control-plane join", n.compareControlPlaneJoin)
			t.Run("upgrade node", n.compareUpgrade)
			t.Run("the manual's commands", n.followsTheManual)
			t.Run("files before an upgrade", func(t *testing.T) { n.lintsBeforeUpgrade(t, plane) })

			server.Stop()
			harness.Write(t, configPath, config)
			rotateKubeletCertificate(t)
			n.checkFile(t, config, anyCgroups).mustPass(t, "member").expect(t, "Membership", warn, "does not answer")
		})
	}
}

func (n *node) compareControlPlaneJoin(t *testing.T) {
	n.wrapper = []string{"taskset", "-c", firstCPU(t)}
	defer func() { n.wrapper = nil }()
	config := n.header("JoinConfiguration") + "discovery: {file: {kubeConfigPath: " + harness.AdminConf + "}}\ncontrolPlane: {}\n" +
		"nodeRegistration: {imagePullPolicy: Never, ignorePreflightErrors: [FileAvailable--etc-kubernetes-kubelet.conf, Port-10250, SystemVerification]}\n"
	ours := n.checkFile(t, config, "--operation=join").expect(t, "NumCPU", fail)
	theirs, output := n.kubeadmSays(t, "join", "phase", "preflight", "--config", configPath)
	if diff := cmp.Diff(theirs, ours.underKubeadmNames()); diff != "" {
		t.Errorf("-kubeadm +ours:\n%s%s", diff, output)
	}
}

func (n *node) compareUpgrade(t *testing.T) {
	// kubeadm waits for the mirror pods, which a kubelet would create.
	for _, component := range []string{"kube-apiserver", "kube-controller-manager", "kube-scheduler", "etcd"} {
		harness.Connect(t, harness.SuperAdminConf).Do(t, "POST", "/api/v1/namespaces/kube-system/pods", map[string]any{
			"metadata": map[string]any{
				"name":        component + "-" + harness.NodeName,
				"labels":      map[string]string{"component": component, "tier": "control-plane"},
				"annotations": map[string]string{"kubernetes.io/config.mirror": "", "kubeadm.kubernetes.io/kube-apiserver.advertise-address.endpoint": harness.NodeAddress + ":6443"},
			},
			"spec": map[string]any{"nodeName": harness.NodeName, "containers": []any{map[string]string{"name": component, "image": component}}},
		}, nil)
	}
	dropKernelOption(t, "NET_NS")
	theirs, output := n.kubeadmSays(t, "upgrade", "node", "phase", "preflight")
	// Where nothing stops kubeadm it goes on to pull, from a registry that is out of reach.
	ours := n.check(t, "--operation=upgrade-node", fmt.Sprint("--pull-images=", n.release() < 33))
	if diff := cmp.Diff(theirs, ours.underKubeadmNames()); diff != "" || n.release() >= 33 && theirs["SystemVerification"] != fail {
		t.Errorf("-kubeadm +ours:\n%s%s", diff, output)
	}
}

func (n *node) lintsBeforeUpgrade(t *testing.T, plane *harness.ControlPlane) {
	isNews := func(f finding.Finding) bool { return f.Rule != "shared-resolv-conf" } // the test has put that into the cluster
	upgrade := []string{"--operation=upgrade-apply", "--kubernetes-version=" + n.version}
	if r := n.check(t, append(upgrade, anyCgroups)...).mustPass(t, "upgrade-apply"); slices.ContainsFunc(r.Findings, isNews) {
		t.Errorf("kubeadm's own files have findings: %+v", r.Findings)
	}
	put(t, "/run/api/admission.yaml", "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins: [{name: PodSecurity, path: pods.yaml}]\n")
	put(t, "/run/api/pods.yaml", "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults: {enforce: strictest}\n")
	put(t, "/run/api/scheduler.yaml", "apiVersion: kubescheduler.config.k8s.io/v1beta3\nkind: KubeSchedulerConfiguration\n")
	args := func(name, value string) string {
		if n.release() == 30 {
			return "{" + name + ": " + value + "}"
		}
		return "[{name: " + name + ", value: " + value + "}]"
	}
	const volume = "  extraVolumes: [{name: api, hostPath: /run/api, mountPath: /etc/api}]\n"
	plane.MustKubeadm(t, n.initFile("", "apiServer:\n"+volume+"  extraArgs: "+args("admission-control-config-file", "/etc/api/admission.yaml")+
		"\nscheduler:\n"+volume+"  extraArgs: "+args("config", "/etc/api/scheduler.yaml")+"\n")+kubeletDocument("featureGates: {DynamicKubeletConfig: true}\n"),
		"init", "phase", "upload-config", "all")
	var faulty []string
	for _, f := range n.check(t, upgrade...).expect(t, "NamedFiles", pass).Findings {
		if f.Severity == "error" {
			faulty = append(faulty, f.File)
		}
	}
	if diff := cmp.Diff([]string{"configmap/kubelet-config", "/run/api/pods.yaml", "/run/api/scheduler.yaml"}, slices.Compact(faulty)); diff != "" {
		t.Errorf("files with errors:\n%s", diff)
	}
	remove(t, "/run/api/pods.yaml")
	remove(t, "/etc/kubernetes/manifests/kube-scheduler.yaml")
	n.check(t, upgrade...).expect(t, "NamedFiles", fail, "PodSecurity").expect(t, "StaticPodManifest", fail, "kube-scheduler.yaml")
}

// rotateKubeletCertificate has kubeadm finish an init as it does once a kubelet has stored its certificate.
func rotateKubeletCertificate(t *testing.T) {
	var pair []byte
	for _, field := range regexp.MustCompile(`client-\w+-data: (\S+)`).FindAllStringSubmatch(harness.Read(t, "/etc/kubernetes/kubelet.conf"), -1) {
		text, err := base64.StdEncoding.DecodeString(field[1])
		must(t, err)
		pair = append(pair, text...)
	}
	harness.Write(t, "/var/lib/kubelet/pki/kubelet-client-current.pem", string(pair))
	harness.Must(t, "kubeadm", "init", "phase", "kubelet-finalize", "all", "--config", configPath)
}
