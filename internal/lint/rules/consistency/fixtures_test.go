package consistency_test

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Run(t) }
