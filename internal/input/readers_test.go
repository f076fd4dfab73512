package input_test

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

func TestReadersBecomeStrictInTheirRelease(t *testing.T) {
	for kind, since := range map[string]catalog.Release{
		input.EncryptionKind: 31, input.AdmissionKind: 32, input.CredentialProviderKind: 32, input.EgressKind: 32,
		input.QuotaKind: 32, input.TracingKind: 32, input.WebhookKind: 36,
	} {
		before, _ := input.ReaderIn(kind, "", since-1)
		from, _ := input.ReaderIn(kind, "", since)
		if !before.Lenient || from.Lenient || from.Loose {
			t.Errorf("%s is read by %+v before %s, and then by %+v", kind, before, since, from)
		}
	}
}
