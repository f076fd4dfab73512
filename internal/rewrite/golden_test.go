package rewrite_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

type rewriter func(content string) (string, error)

var linter, _ = lint.New(lint.Options{KubernetesVersion: "1.34"})

func fix(content string) (string, error) {
	result, _, err := rewrite.Fix(linter, rewrite.Input{Name: "a.yaml", Content: []byte(content)})
	return string(result.Content), err
}

func migrate(content string) (string, error) {
	result, err := rewrite.Migrate(rewrite.Input{Name: "a.yaml", Content: []byte(content)})
	return string(result.Content), err
}

// savedForms are ways in which people save a file. A rewrite has to keep each.
var savedForms = map[string]func(string) string{
	"LF":              func(text string) string { return text },
	"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"byte-order mark": func(text string) string { return "\ufeff" + text },
	"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
}

func readCases(tb testing.TB, name string) map[string]string {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
	if err != nil {
		tb.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

func runCases(t *testing.T, files map[string]string, run rewriter) {
	for name, text := range files {
		if strings.HasSuffix(name, ".want") || strings.HasSuffix(name, ".reason") {
			continue
		}
		want, changes := files[name+".want"]
		if !changes {
			want = text
		}
		reason := strings.TrimSpace(files[name+".reason"])
		for form, save := range savedForms {
			t.Run(name+"/"+form, func(t *testing.T) {
				got, err := run(save(text))
				if (err != nil) != (reason != "") || err != nil && !strings.Contains(err.Error(), reason) {
					t.Fatalf("got the error %v, want %q", err, reason)
				}
				if diff := cmp.Diff(save(want), got); diff != "" {
					t.Fatalf("-want +got:\n%s", diff)
				}
				if again, _ := run(got); again != got {
					t.Errorf("a second run changes it:\n%s", again)
				}
			})
		}
	}
}

func TestFix(t *testing.T) { runCases(t, readCases(t, "fix"), fix) }

func TestMigrate(t *testing.T) { runCases(t, readCases(t, "migrate"), migrate) }

func TestFixKeepsUTF16(t *testing.T) {
	const head = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n# größe\n"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
		text, _ := encoder.String(head + "maxpods: 9\n")
		want, _ := encoder.String(head + "maxPods: 9\n")
		if got, err := fix(text); err != nil || got != want {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestMigrateNeverLeavesV1beta3WithoutAReason(t *testing.T) {
	// kubeadm takes all of this for one faulty separator.
	const text = "---\rapiVersion: kubeadm.k8s.io/v1beta3\rkind: ClusterConfiguration\r"
	if got, err := migrate(text); err == nil || got != text {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFixWorksInProportionToTheAliases(t *testing.T) {
	allocations := func(aliases int) float64 {
		text := rule.Cluster + "apiServer:\n  extraEnvs:\n  - &a {name: A, value: 1}\n" + strings.Repeat("  - *a\n", aliases)
		return testing.AllocsPerRun(1, func() {
			if got, err := fix(text); err != nil || !strings.Contains(got, `value: "1"`) {
				t.Fatalf("got %.200q, %v", got, err)
			}
		})
	}
	if few, many := allocations(200), allocations(2000); many > 12*few {
		t.Errorf("ten times the aliases take %.0f times the allocations", many/few)
	}
}
