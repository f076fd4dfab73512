package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

func TestOutputLosesTheSecretsOfEveryFileThatWasRead(t *testing.T) {
	input.Parse("", []byte(`
token: "quo\"ted secret"
address: 192.0.2.10
extraEnvs:
  - {name: DB_PASS, value: Hunter2Zebra}
  - {name: NODE_IP, value: 192.0.2.10}
  - {name: PEER_IP, value: 192.0.2.11}
`), "")
	digest := strings.Repeat("0a", 16)
	for output, want := range map[string]string{
		"'Hunter2Zebra' at 192.0.2.10\n":                                 "'***' at 192.0.2.10\n",
		"'Hunter2Z...' was cut short":                                    "'***...' was cut short",
		"192.0.2.11, not 192.0.2.110":                                    "***, not 192.0.2.110",
		"\x1b[1;31mabcdef.0123456789abcdef\x1b[0m\n":                     "\x1b[1;31mabcdef.***\x1b[0m\n",
		`{"a":["a quo\"ted secret\nHunter2Zebra"]}` + "\n":               `{"a":["a ***\n***"]}` + "\n",
		`{"proxy":"http://me:pw@proxy","n":1}` + "\n":                    `{"proxy":"http://***@proxy","n":1}` + "\n",
		`{"id":"` + digest + `","peer":"192.0.2.11"}` + "\n":             "",
		`{"hosts":["root@192.0.2.1","node01.kubernetescluster"]}` + "\n": "",
		`{"backup_file":"a b/me:you@host.example/c"}` + "\n":             "",
	} {
		if want == "" {
			want = output
		}
		// A writer may cut its text anywhere.
		var out strings.Builder
		masking := &secret.Writer{To: &out}
		for _, c := range []byte(output) {
			fmt.Fprintf(masking, "%s", []byte{c})
		}
		if err := masking.Flush(); err != nil || out.String() != want {
			t.Errorf("got %q, %v; want %q", out.String(), err, want)
		}
	}
}
