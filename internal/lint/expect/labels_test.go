package expect_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
)

func TestNamesAreJudgedAsByKubernetes(t *testing.T) {
	pieces := []string{"a", "b", "0", "Z", "-", "_", ".", "/", " ", "é", "\n", strings.Repeat("x", 62), strings.Repeat("y", 125)}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var built strings.Builder
		for range random.IntN(7) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := built.String()
		got := [...]bool{expect.IsLabelKey(text), expect.IsLabelValue(text), expect.IsSubdomain(text)}
		want := [...]bool{content.IsLabelKey(text) == nil, content.IsLabelValue(text) == nil, content.IsDNS1123Subdomain(text) == nil}
		if got != want {
			t.Fatalf("%q as key, value and subdomain: got %v, want %v", text, got, want)
		}
	}
}

func TestAQuantityWithAVastExponentIsRefusedAtOnce(t *testing.T) {
	for text, want := range map[string]bool{"1e3": true, "1E": true, "1Ei": true, "1e-999999999": false, "1e99999999999999999999": false} {
		if _, ok := expect.ParseQuantity(text); ok != want {
			t.Errorf("%s: got %t", text, ok)
		}
	}
}
