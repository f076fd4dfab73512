//go:build kubespray

package kubespray

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// onRealKubespray runs a test on a copy of the checkout that KUBESPRAY_DIR names, on either side of ansible-core 2.19.
func onRealKubespray(t *testing.T, test func(*testing.T, checkout)) {
	dir := os.Getenv("KUBESPRAY_DIR")
	if dir == "" {
		t.Fatal("run make test-kubespray KUBESPRAY_DIR=DIR")
	}
	for _, version := range []string{"2.17.6", "2.19.3"} {
		t.Run(version, func(t *testing.T) {
			a := harness.NewAnsible(t, version)
			a.Env = append(a.Env, harness.KubesprayNeeds(t)...)
			if !harness.Isolate(t) {
				return
			}
			harness.Must(t, "cp", "-a", dir+"/.", a.Dir)
			test(t, checkout{a}.withSample(t))
		})
	}
}

func TestRealPage(t *testing.T) { onRealKubespray(t, followThePage) }

func TestRealNewHosts(t *testing.T) { onRealKubespray(t, checkNewHosts) }

func TestRealCIInventoriesHaveNoError(t *testing.T) {
	onRealKubespray(t, func(t *testing.T, c checkout) {
		cases, _ := filepath.Glob(c.path("tests/files/*.yml"))
		if len(cases) == 0 {
			t.Fatal("this kubespray has no tests/files")
		}
		// Many differ only in the image of their machines.
		machines, seen := regexp.MustCompile(`(?m)^(#.*|---|cloud_image:.*|vm_memory:.*|mode:.*|)\n`), map[string]bool{}
		for _, file := range cases {
			if settings := machines.ReplaceAllString(harness.Read(t, file), ""); !seen[settings] {
				seen[settings] = true
				t.Run(filepath.Base(file), func(t *testing.T) {
					if result := c.lint(t, "-e", "@tests/common_vars.yml", "-e", "@"+file).mustPass(t); len(result.NotChecked) > 0 {
						t.Errorf("not checked: %q", result.NotChecked)
					}
				})
			}
		}
	})
}

func TestRealHardeningGuideHasNoError(t *testing.T) {
	onRealKubespray(t, func(t *testing.T, c checkout) {
		_, settings, _ := strings.Cut(harness.Read(t, c.path("docs/operations/hardening.md")), "```yaml\n")
		settings, _, _ = strings.Cut(settings, "```")
		c.write(t, "hardening.yaml", settings)
		c.lint(t, "-e", "@hardening.yaml").mustPass(t)
		if _, err := os.Stat(c.path(inventory + "/credentials")); err == nil {
			t.Error("the playbook has made credentials")
		}
	})
}

func TestRealSlipsGiveOneFindingAtTheirLine(t *testing.T) {
	onRealKubespray(t, func(t *testing.T, c checkout) {
		usual := c.lint(t).mustPass(t).Findings
		for _, file := range archive(t, "slips.txtar") {
			name, path, _ := strings.Cut(file.Name, "/")
			t.Run(name, func(t *testing.T) {
				slip := []txtar.File{{Name: path, Data: file.Data}}
				unpack(t, c.withSample(t).path(inventory), slip)
				result := c.lint(t)
				further := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
					return slices.ContainsFunc(usual, func(u finding.Finding) bool { return u.Message == f.Message })
				})
				for _, f := range further {
					t.Logf("%s: %s: %s; %s %v", placeOf(&f), f.Severity, f.Message, f.Hint, f.Origin.Candidates)
				}
				expectSame(t, placesOf(further), marked(slip))
			})
		}
	})
}

// With -v this gives the times in docs/kubespray.md.
func TestRealManyHosts(t *testing.T) {
	onRealKubespray(t, func(t *testing.T, c checkout) {
		for _, count := range []int{5, 500} {
			c.write(t, hostsFile, manyHosts(count))
			began := time.Now()
			if result := c.lint(t).mustPass(t); result.Hosts != count {
				t.Errorf("want %d hosts, got %d", count, result.Hosts)
			}
			t.Logf("%d hosts: %.1f s", count, time.Since(began).Seconds())
		}
	})
}

// manyHosts is an inventory with three control planes, and with an address for each host.
func manyHosts(count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(map[int]string{0: "[etcd:children]\nkube_control_plane\n[kube_control_plane]\n", 3: "[kube_node]\n"}[i])
		fmt.Fprintf(&text, "node%d ip=10.3.%d.%d\n", i+1, i/250, i%250+1)
	}
	return text.String()
}
