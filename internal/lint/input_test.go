package lint_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	encodings "golang.org/x/text/encoding/unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var on134 = lint.Options{KubernetesVersion: "1.34"}

func utf16(text string) string {
	encoded, _ := encodings.UTF16(encodings.LittleEndian, encodings.UseBOM).NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThemGiveTheSameFindings(t *testing.T) {
	const faults = "# Größe, 日本語\nmaxPods: \"5\"\nclusterDomian: a\n"
	forms := map[string]func(string) string{
		"CRLF":                  func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"a byte-order mark":     func(s string) string { return "\ufeff" + s },
		"no last line end":      func(s string) string { return strings.TrimSuffix(s, "\n") },
		"white space at ends":   func(s string) string { return strings.ReplaceAll(s, "\n", " \t\n") },
		"blank lines at bottom": func(s string) string { return s + "\n  \n" },
	}
	same := func(name, text, saved string) {
		want := report.Lines(lintText(t, on134, text))
		if diff := cmp.Diff(want, report.Lines(lintText(t, on134, saved))); diff != "" || len(want) != 2 {
			t.Errorf("%s (-clean +saved):\n%s\nclean: %q", name, diff, want)
		}
	}
	own, kubeadms := rule.Kubelet+faults, rule.Cluster+"---\n"+rule.Kubelet+faults
	for name, save := range forms {
		same(name, own, save(own))
		same(name+" for kubeadm", kubeadms, save(kubeadms))
	}
	same("UTF-16", own, utf16(own))
	same("CR", own, strings.ReplaceAll(own, "\n", "\r"))
}

func TestInputThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	bomb := []byte(rule.Cluster + "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n")
	for i := 1; i < 10; i++ {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	nested := func(depth int) string {
		return rule.Cluster + "a: " + strings.Repeat("[", depth) + strings.Repeat("]", depth) + "\n"
	}
	for name, c := range map[string]struct{ text, want string }{
		"nothing":            {"", "1:1: error: the file is empty"},
		"a program":          {"\x7fELF\x02\x01\x01\x00", "1:1: error: the file is not text"},
		"Latin-1":            {rule.Cluster + "# Gr\xf6\xdfe\n", "3:5: error: the file is not text: it has a byte that is not UTF-8"},
		"UTF-16 for kubeadm": {utf16(rule.Cluster), "UTF-16, which kubeadm cannot read"},
		"CR for kubeadm":     {strings.ReplaceAll("---\n"+rule.Cluster, "\n", "\r"), "nothing but a comment after '---'"},
		"prose":              {"Dear reader\n", "not a mapping with an apiVersion and a kind"},
		"past the size":      {rule.Cluster + strings.Repeat("#", yamldoc.MaxSize), "larger than 4 MiB"},
		"at the depth":       {nested(yamldoc.MaxDepth - 1), "unknown field"},
		"past the depth":     {nested(yamldoc.MaxDepth), "more than 100 levels"},
		"far past the depth": {nested(1 << 15), "more than 100 levels"},
		"at the values":      {rule.Cluster + "a: [" + strings.Repeat("1,", yamldoc.MaxValues-3) + "]\n", "unknown field"},
		"past the values":    {rule.Cluster + "a: [" + strings.Repeat("1,", yamldoc.MaxValues-2) + "]\n", "more than 50000 values"},
		"far past them":      {rule.Cluster + "a: [" + strings.Repeat("1,", 1<<20) + "]\n", "more than 50000 values"},
		"past the lines":     {rule.Cluster + strings.Repeat("\n", yamldoc.MaxLines), "more than 200000 lines"},
		"past the documents": {rule.Cluster + strings.Repeat("---\n", yamldoc.MaxDocuments+1), "more than 1000 documents"},
		"an alias bomb":      {string(bomb), "with its aliases expanded"},
		"a long text, often": {rule.Cluster + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [*a, *a, *a, *a, *a]\n", "with its aliases expanded"},
	} {
		if lines := report.Lines(lintText(t, on134, c.text)); len(lines) != 1 || !strings.Contains(lines[0], c.want) {
			t.Errorf("%s: got %.300q, want %q", name, lines, c.want)
		}
	}
}

func TestAFileWithTooManyFindingsFails(t *testing.T) {
	// Each item is only a warning, so the error can only be that of the limit.
	text := rule.Init + "nodeRegistration:\n  ignorePreflightErrors:\n" + strings.Repeat("    - None\n", 2*rule.MostReports)
	findings := lintText(t, on134, text)
	if len(findings) != rule.MostReports || finding.Count(findings, finding.Error) != 1 || findings[0].Rule != "input-limit" {
		t.Errorf("got %s, the first being %+v", report.Summary(findings), findings[0])
	}
}

func TestAByteOrderMarkMakesABracedDocumentYAML(t *testing.T) {
	const braced = "{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration}\n"
	for text, want := range map[string]int{braced: 1, "\ufeff" + braced: 0, utf16(braced): 0} {
		if findings := lintText(t, on134, text); len(findings) != want {
			t.Errorf("%q: got %v, want %d findings", text, findings, want)
		}
	}
}

// shown gives everything that any format can show of a file's findings.
func shown(tb testing.TB, options lint.Options, text string) string {
	tb.Helper()
	findings := lintText(tb, options, text)
	var out bytes.Buffer
	if err := report.Text(&out, findings, report.Style{Terminal: true}); err != nil {
		tb.Fatal(err)
	}
	if err := report.JSON(&out, findings); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestSecretsAreNeverShown(t *testing.T) {
	secrets := []string{"s3cr3t.0123456789zyxwvu", strings.Repeat("c0ffee42", 8), "c2VjcmV0IGlzIHNlY3VyZSwgb3IgaXMgaXQ/Pz8/Pz8=", "hunter2-hunter2", "9081726354"}
	const discovery = rule.BareJoin + "discovery:\n  bootstrapToken:\n"
	places := []string{
		discovery + "    token: %s\n    typo: 1\n",
		discovery + "    token: %sX\n",
		discovery + "    tokn: %s\n",
		discovery + "    joinWith: %s\n",
		discovery + "    token:%s\n",
		discovery + "    token %s\n    other: 1\n",
		discovery + "    token: \"%s\n",
		discovery + "    token: %s: x\n",
		discovery + "    token: *%s\n",
		discovery + "    token: [%s]\n",
		discovery + "    token: %s\n    token: %[1]s\n",
		discovery + "    token: |\n      %s\n",
		discovery + "    token:\n      %s\n     x: 1\n",
		discovery + "\ttoken: %s\n",
		rule.BareJoin + "discovery:\n  bootstrapToken: %s\n",
		rule.BareJoin + "discovery: {bootstrapToken: {token: %s, typo: 1}, other: 2}\n",
		rule.BareJoin + "discovery:\n  file:\n    kubeConfigPath: http://admin:%s@example.com/a\n",
		rule.Join + "  tlsBootstrapToken: %s!\n",
		rule.Init + "certificateKey: %s!\n",
		rule.Init + "certificateKey: !!int %s!\n",
		rule.Init + "CertKey: %s\n",
		rule.Init + "bootstrapTokens:\n  - %s\n",
		rule.Init + "bootstrapTokens: %s\n",
		rule.Init + "dryRun: 1 # token: %s\n",
		rule.Init + "--- token: %s\n",
		rule.Cluster + "etcd:\n  external:\n    endpoints: [\"https://root:%s@a b\"]\n",
		rule.Cluster + "apiServer:\n  extraArgs:\n    - name: oidc-client-secret\n      value: %s\n",
		rule.Cluster + "apiServer:\n  extraArgs:\n    - {name: oidc-client-secret, value: %s}\n",
		rule.Cluster + "apiServer:\n  extraArgs:\n    - --oidc-client-secret=%s\n",
		rule.Cluster + "apiServer:\n  extraArgs:\n    - name: oidc-client-secret=%s\n",
		rule.Cluster + "apiServer:\n  extraEnvs:\n    - name: AWS_SECRET_ACCESS_KEY\n      value: \" %s\"\n",
		rule.Kubelet + "staticPodURLHeader:\n  Authorization: Bearer %s\n",
		"%s\n",
	}
	for _, place := range places {
		for _, secret := range secrets {
			text := fmt.Sprintf(place, secret)
			output := shown(t, on134, text)
			if strings.Contains(output, secret[len(secret)-8:]) || !strings.Contains(output, `"rule"`) {
				t.Errorf("%s\nshows its secret, or no finding:\n%s", text, output)
			}
		}
	}
}

func FuzzFindingsStayInsideTheFileAndStayText(f *testing.F) {
	for _, r := range lint.Rules() {
		if r.As == "" {
			f.Add(r.Bad)
		}
	}
	f.Add(rule.Cluster + "\"\\e[31m\\n\\u202e\": 1\nclusterName: \"\\e]0;a\\a \"\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range lintText(t, lint.Options{}, text) {
			if found.Line < 1 || found.Line > len(text)+1 || found.Column < 1 || found.Hint == "" {
				t.Errorf("no place in the file, or no remedy: %+v", found)
			}
			all := report.Line(&found) + found.Excerpt.Text
			if slices.ContainsFunc([]rune(all), func(r rune) bool { return !unicode.IsPrint(r) }) || strings.Contains(all, "%!") && !strings.Contains(text, "%") {
				t.Errorf("not plain text: %q", all)
			}
		}
	})
}

// BenchmarkGrowth shows whether the time for each item stays level as a file grows.
func BenchmarkGrowth(b *testing.B) {
	for name, shape := range map[string]struct{ head, item string }{
		"clean names":     {rule.Cluster + "apiServer:\n  certSANs:\n", "    - host%d.example.com\n"},
		"bad names":       {rule.Cluster + "apiServer:\n  certSANs:\n", "    - host_%d\n"},
		"unknown fields":  {rule.Kubelet, "field%d: 1\n"},
		"unknown flags":   {rule.Cluster + "apiServer:\n  extraArgs:\n", "    - {name: flag%d, value: a}\n"},
		"unknown gates":   {rule.Kubelet + "featureGates:\n", "  Gate%d: true\n"},
		"bad tokens":      {rule.Init + "bootstrapTokens:\n", "  - token: secret%d\n"},
		"one line":        {rule.Cluster + "apiServer:\n  certSANs: [a]\nfeatureGates: {", "k%d: 1, "},
		"ignore comments": {rule.Cluster + "apiServer:\n  certSANs:\n", "    - a # kubeadm-lint: ignore=rule-%d\n"},
		"documents":       {"", "---\n" + rule.Cluster + "clusterName: c%d\n"},
	} {
		for _, items := range []int{2_000, 20_000} {
			text := []byte(shape.head)
			for i := range items {
				text = fmt.Appendf(text, shape.item, i)
			}
			if bytes.HasSuffix(text, []byte(", ")) {
				text = append(text, "}\n"...)
			}
			b.Run(fmt.Sprint(name, "/", items), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					lintText(b, on134, string(text))
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*items), "µs/item")
			})
		}
	}
}
