package cluster_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeletconfig"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestEveryRelease(t *testing.T) {
	versions := harness.Packaged
	if harness.Full() {
		versions = slices.Concat(versions, harness.Built)
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			c := startCluster(t, version)
			if c == nil {
				return
			}
			if slices.Contains(harness.Packaged, version) { // the later ones no longer leak
				t.Run("the leak is removed", c.leakIsRemoved)
			}
			t.Run("kubeadm's own documents suit every later release", c.defaultsSuitLaterReleases)
			t.Run("kubeadm's own files show no edit by hand", c.ownFilesShowNoHandEdit)
			t.Run("kubeadm's uploads show no drift", c.uploadsShowNoDrift)
			t.Run("real clusters' documents raise no false alarm", c.realDocumentsRaiseNoAlarm)
		})
	}
}

func (c *testCluster) leakIsRemoved(t *testing.T) {
	leaked := c.configMap(t, kubeapi.KubeletConfiguration)
	if !strings.Contains(leaked.Data["kubelet"], leak) {
		t.Fatalf("kubeadm has not leaked:\n%s", leaked.Data["kubelet"])
	}
	c.run(t, 1, words("kubelet-config check --diff"), `resolvConf: "/run/systemd/resolve/resolv.conf" -> (not set)`, "\n-"+leak)
	if diff := cmp.Diff(leaked, c.configMap(t, kubeapi.KubeletConfiguration)); diff != "" {
		t.Errorf("check has written:\n%s", diff)
	}

	var result kubeletconfig.Result
	c.run(t, 0, words("kubelet-config apply --format json")).Decode(t, &result)
	mended := c.configMap(t, kubeapi.KubeletConfiguration)
	if want := strings.Replace(leaked.Data["kubelet"], leak, "", 1); mended.Data["kubelet"] != want || !result.Changed || result.Previous != leaked.Data["kubelet"] {
		t.Errorf("apply gave %+v and left\n%s", result, mended.Data["kubelet"])
	}

	c.run(t, 0, words("kubelet-config apply"), "needs no change")
	c.run(t, 0, words("kubelet-config check"))
	if diff := cmp.Diff(mended, c.configMap(t, kubeapi.KubeletConfiguration)); diff != "" {
		t.Errorf("a second run has written:\n%s", diff)
	}

	c.upload(t, "")
	if own := c.configMap(t, kubeapi.KubeletConfiguration); !cmp.Equal(own.Metadata.Annotations, mended.Metadata.Annotations) || own.Metadata.Annotations[hashAnnotation] == "" {
		t.Errorf("without the leak kubeadm signs %v, and we signed %v", own.Metadata.Annotations, mended.Metadata.Annotations)
	}
}

func (c *testCluster) defaultsSuitLaterReleases(t *testing.T) {
	running := harness.Release(c.Version)
	for release := range catalog.Known().After(running).All() {
		version := "v" + release.String() + ".0"
		result := c.upgradeCheck(t, "--target", version, "--kubeadm-version", version)
		if len(result.Findings) > 0 || len(result.Failed()) > 0 || release == running+1 && result.Fails() {
			t.Errorf("to %s: %+v", version, result)
		}
	}
}

func (c *testCluster) uploadsShowNoDrift(t *testing.T) {
	release := harness.Release(c.Version)
	g := generator{Rand: rand.New(rand.NewPCG(1, uint64(release))), release: release}
	rounds := 12
	if harness.Full() {
		rounds = 200
	}
	for range rounds {
		g.share = []float64{0.05, 0.3, 1}[g.IntN(3)]
		settings := g.object(input.KubeletType)
		desired := func() []string {
			return []string{"--format=json", "--ignore-rules", valueRules(), "--desired", tempFile(t, kubeletDocument(t, settings))}
		}
		c.upload(t, pick(g, "", "networking: {serviceSubnet: 10.233.0.0/18, dnsDomain: example.test}\n", "certificatesDir: /etc/kubernetes/pki/\n",
			"networking: {serviceSubnet: '10.100.0.0/24,fd00::/112'}\n")+"---\n"+kubeletDocument(t, settings))
		uploaded := c.document(t, kubeapi.KubeletConfiguration)
		c.run(t, 0, words("kubelet-config check", desired()...), `"differences": []`)

		settings["maxPods"] = 54321
		var result kubeletconfig.Result
		c.run(t, 1, words("kubelet-config check", desired()...)).Decode(t, &result)
		if len(result.Differences) != 1 || result.Differences[0].Path != "maxPods" {
			t.Errorf("a changed maxPods shows as %+v", result.Differences)
		}

		c.run(t, 0, words("kubelet-config apply", desired()...))
		settings["maxPods"] = result.Differences[0].Stored
		c.run(t, 0, words("kubelet-config apply", desired()...))
		if diff := cmp.Diff(uploaded, c.document(t, kubeapi.KubeletConfiguration)); diff != "" {
			t.Fatalf("we store other bytes (+) than kubeadm (-):\n%s", diff)
		}
	}
}

func kubeletDocument(t *testing.T, settings object) string {
	t.Helper()
	text, err := yaml.Marshal(settings)
	must(t, err)
	return kubeletHeader + strings.TrimPrefix(string(text), "{}\n")
}

// valueRules lists the rules that generated values would trip. kubeadm stores whatever it can decode.
func valueRules() string {
	var ids []string
	for _, r := range lint.Rules() {
		if r.ID != "unknown-field" && r.ID != "wrong-type" {
			ids = append(ids, r.ID)
		}
	}
	return strings.Join(ids, ",")
}

// generator makes values of the catalog's types, with many that kubeadm drops or rewrites.
type generator struct {
	*rand.Rand
	release catalog.Release
	// share is the chance that a field is set.
	share float64
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) object(t catalog.Type) object {
	fields := object{}
	for _, field := range t.Fields(g.release) {
		if field.Name == "apiVersion" || field.Name == "kind" || g.Float64() >= g.share {
			continue
		}
		// kubeadm refuses null for a duration.
		if fields[field.Name] = g.value(field.Type); g.IntN(10) == 0 && !strings.HasPrefix(string(field.Type), "duration") {
			fields[field.Name] = nil
		}
	}
	return fields
}

func (g generator) value(t catalog.Type) any {
	switch {
	case t.IsStruct():
		g.share = max(g.share, 0.5)
		return g.object(t)
	case t.IsList():
		return []any{g.value(t.Elem()), g.value(t.Elem())}[:g.IntN(3)]
	case t.IsMap():
		return pick(g, object{}, object{"memory": g.value(t.Elem())}, object{"b.10": g.value(t.Elem()), "b.9": g.value(t.Elem())})
	case t.IsInteger():
		return pick(g, 0, 1, 10248, 2000000000)
	case t.IsFloat():
		return pick[any](g, 0, 0.9, 1, 1e-7)
	case t == catalog.Bool:
		return pick(g, true, false)
	case t == catalog.Duration:
		return pick(g, "0", "0s", "90s", "1h", "1500ms", "0.5m")
	case t == catalog.DurationOrInt:
		return pick[any](g, 0, 5000000000, "0s", "90s")
	case t == catalog.Quantity:
		return pick[any](g, 0, 1000, 0.5, "1024Mi", "1000m", "1e3", "1.5Gi")
	case t == catalog.Time:
		return "2026-01-02T03:04:05+02:00"
	}
	return pick(g, "", "word", "true", "0644", "90s", "<5%", "é", model.ResolvedResolvConf, strings.Repeat("a long line ", 12))
}
