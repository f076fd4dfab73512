package probe_test

import (
	"context"
	"os/exec"
	"sync"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestAProgramThatStartsMeanwhileKeepsNoPort(t *testing.T) {
	if !harness.Isolate(t) {
		return
	}
	starting, done := context.WithCancel(t.Context())
	var programs sync.WaitGroup
	defer programs.Wait()
	programs.Go(func() {
		defer done()
		for range 200 {
			if err := exec.Command("true").Run(); err != nil {
				t.Error(err)
			}
		}
	})
	for starting.Err() == nil {
		if _, err := probe.TryPort(t.Context(), "127.0.0.1:10259"); err != nil {
			t.Fatal(err)
		}
	}
}
