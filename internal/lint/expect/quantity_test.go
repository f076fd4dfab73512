package expect_test

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

func TestAQuantityWithAVastExponentIsRefusedAtOnce(t *testing.T) {
	for text, want := range map[string]bool{"1e3": true, "1E": true, "1Ei": true, "1e-999999999": false, "1e99999999999999999999": false} {
		if _, ok := model.ParseQuantity(text); ok != want {
			t.Errorf("%s: got %t", text, ok)
		}
	}
}
