package drift_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/drift"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

const identity = rule.Init + "nodeRegistration: {name: node1}\nlocalAPIEndpoint: {advertiseAddress: 192.0.2.11}\n---\n"

func viewOf(text string, release catalog.Release) *model.View {
	return model.NewView(input.Parse("", []byte(text), ""), version.NewTarget(release, release))
}

func nodeOf(cluster string) drift.Node {
	files := map[string]string{
		"/etc/kubernetes/manifests/etcd.yaml": "", "/etc/kubernetes/pki/ca.key": "", "/etc/kubernetes/pki/ca.crt": "ca", "/etc/kubernetes/pki/copy.crt": "ca",
		"/etc/kubernetes/pki/kms.yaml": "resources: [{providers: [{kms: {endpoint: 'unix:///run/kms/socket'}}]}]",
	}
	return drift.Node{
		View:   viewOf(identity+rule.Cluster+cluster, 34),
		Exists: func(path string) bool { _, ok := files[path]; return ok },
		Read:   func(path string) string { return files[path] },
	}
}

func summary(differences []drift.Difference) string {
	var lines []string
	for _, d := range differences {
		line := d.Setting + " > " + d.Home
		if d.Removed {
			line = "removed " + d.Setting
		}
		if d.Harm != "" {
			line = "FAIL " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func add(path, value string) string {
	return fmt.Sprintf("- {op: add, path: /spec/%s, value: %s}\n", path, value)
}

func flag(word string) string { return add("containers/0/command/-", "'"+word+"'") }

func args(name, value string) string {
	return fmt.Sprintf("apiServer: {extraArgs: [{name: %s, value: '%s'}]}\n", name, value)
}

func TestWhatAnUpgradeErases(t *testing.T) {
	const server, etcd = catalog.APIServer, catalog.Etcd
	kms := args("encryption-provider-config", "/etc/kubernetes/pki/kms.yaml")
	mount := func(dir string) string {
		return add("volumes/-", "{name: own, hostPath: {path: "+dir+"}}") + add("containers/0/volumeMounts/-", "{name: own, mountPath: "+dir+"}")
	}
	// The manifest was written by kubeadm 1.33 from "was" and then edited, and 1.34 will write it from "stored".
	for name, c := range map[string]struct {
		component               catalog.Component
		was, edit, stored, want string
	}{
		"kubeadm's own change":      {component: etcd},
		"a joined member":           {component: etcd, edit: flag("--initial-cluster-state=existing") + flag("--initial-cluster=a=b")},
		"a setting that is to come": {component: server, stored: args("audit-log-maxage", "7")},
		"a flag":                    {component: server, edit: flag("--audit-log-maxage") + flag("7"), want: "--audit-log-maxage='7' > apiServer.extraArgs"},
		"a stored flag":             {component: server, edit: flag("--profiling"), stored: args("profiling", "true")},
		"encryption":                {component: server, was: kms, want: "FAIL --encryption-provider-config='/etc/kubernetes/pki/kms.yaml' > apiServer.extraArgs"},
		"a plugin's socket":         {component: server, was: kms, stored: kms, edit: mount("/run/kms"), want: "FAIL the mount at '/run/kms' (/run/kms) > apiServer.extraVolumes"},
		"another mount":             {component: server, was: kms, stored: kms, edit: mount("/var/log"), want: "the mount at '/var/log' (/var/log) > apiServer.extraVolumes"},
		"single sign-on":            {component: server, edit: flag("--oidc-client-id=a"), want: "FAIL --oidc-client-id='a' > apiServer.extraArgs"},
		"changed on purpose":        {component: server, edit: flag("--oidc-client-id=a"), stored: args("oidc-client-id", "b"), want: "--oidc-client-id='a' > apiServer.extraArgs"},
		"replaced by a file":        {component: server, edit: flag("--oidc-client-id=a"), stored: args("authentication-config", "/a"), want: "--oidc-client-id='a' > apiServer.extraArgs"},
		"a second issuer":           {component: server, edit: flag("--service-account-issuer=https://a"), want: "FAIL --service-account-issuer='https://a' > apiServer.extraArgs"},
		"a webhook":                 {component: server, was: args("authorization-mode", "Node,RBAC,Webhook"), want: "FAIL --authorization-mode='Node,RBAC,Webhook' > apiServer.extraArgs"},
		"fewer modes":               {component: server, was: args("authorization-mode", "RBAC"), want: "--authorization-mode='RBAC' > apiServer.extraArgs"},
		"a copy of the CA":          {component: server, was: args("client-ca-file", "/etc/kubernetes/pki/copy.crt"), want: "--client-ca-file='/etc/kubernetes/pki/copy.crt' > apiServer.extraArgs"},
		"every member":              {component: server, was: args("etcd-servers", "https://a:2379"), want: "--etcd-servers='https://a:2379' > apiServer.extraArgs"},
		"another etcd": {
			component: server, was: "etcd: {external: {endpoints: ['https://a:2379']}}", stored: "etcd: {external: {endpoints: ['https://b:2379']}}",
			want: "FAIL --etcd-servers='https://a:2379' > apiServer.extraArgs",
		},
		"a restored snapshot": {component: etcd, edit: add("volumes/1/hostPath/path", "/restored"), want: "FAIL the mount at '/var/lib/etcd' (/restored) > "},
		"another data directory": {
			component: etcd, was: "etcd: {local: {dataDir: /restored}}",
			want: "FAIL --data-dir='/restored' > etcd.local.dataDir; the mount at '/restored' (/restored) > ",
		},
		"a variable":  {component: server, edit: add("containers/0/env", "[{name: KEY, value: s3cret}]"), want: "the variable 'KEY' > apiServer.extraEnvs"},
		"a proxy":     {component: server, edit: add("containers/0/env", "[{name: no_proxy, value: a}]"), want: "the variable 'no_proxy' > the environment"},
		"a limit":     {component: server, edit: add("containers/0/resources/limits", "{memory: 4Gi}"), want: "resources.limits.memory: '4Gi' > "},
		"a sidecar":   {component: server, edit: add("containers/-", "{name: kms, image: kms}"), want: "the container 'kms' > "},
		"a mirror":    {component: server, edit: add("containers/0/image", "mirror.test/kube-apiserver:v1"), want: "the image repository 'mirror.test' > imageRepository"},
		"no probe":    {component: server, edit: "- {op: remove, path: /spec/containers/0/livenessProbe}", want: "removed livenessProbe"},
		"a flag less": {component: server, edit: "- {op: remove, path: /spec/containers/0/command/2}", want: "removed --allow-privileged"},
	} {
		edit := input.Parse(string(c.component)+"+json.yaml", []byte(c.edit), input.AsPatchDirectory)
		node := nodeOf(c.stored)
		manifest := patched.Written(viewOf(identity+rule.Cluster+c.was, 33), string(c.component), node.Exists).Apply(edit).Root
		if got := summary(node.Erased(c.component, manifest)); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
		if node.Patches = []*input.File{edit}; c.was == c.stored && len(node.Erased(c.component, manifest)) > 0 {
			t.Errorf("%s: with the edit as a patch, got %q", name, summary(node.Erased(c.component, manifest)))
		}
	}
}

func TestWhatTheKubeletLoses(t *testing.T) {
	stored := viewOf(rule.Cluster+"---\n"+rule.Kubelet+"syncFrequency: 90s\nevictionHard: {memory.available: 1Gi}\nfeatureGates: {A: true}\n", 34).KubeletOf(nil)
	for text, want := range map[string]string{
		"syncFrequency: 1m30s\nmaxPods: 110\nreadOnlyPort: 0\nimageMinimumGCAge: 0s\nmemorySwap: {}\nretired: {a: 0}": "",
		"cgroupDriver: cgroupfs\nfailSwapOn: false":                       "cgroupDriver: 'cgroupfs' > ; failSwapOn: false > ",
		"evictionHard: {memory.available: 1024Mi, nodefs.available: 1%}":  "evictionHard.nodefs.available: '1%' > ",
		"featureGates: {A: true, B: false}":                               "featureGates.B: false > ",
		"evictionHard: {memory.available: \"1e-999999999\"}":              "evictionHard.memory.available: '1e-999999999' > ",
		"clusterDNS: [169.254.25.10]":                                     "clusterDNS > ",
		"authentication: {x509: {clientCAFile: /etc/own.crt}}":            "FAIL authentication.x509.clientCAFile: '/etc/own.crt' > ",
		"staticPodURLHeader: {X-Key: [s3cret]}\nrotateCertificates: true": "staticPodURLHeader.X-Key > ",
	} {
		if got := summary(drift.Kubelet(input.Parse("", []byte(text), "").Roots()[0], stored, 34)); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
