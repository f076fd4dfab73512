package kubeadm_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestEveryOptionOfKubeadmIsToldWhereItBelongs(t *testing.T) {
	option := regexp.MustCompile(`(?m)^ +(?:-\w, )?--([a-z-]+)`)
	// Those of the logging library, which kubeadm 1.30 and 1.31 list too.
	notOwn := regexp.MustCompile(`^(help|add-dir-header|log-file.*|one-output|skip-.*headers)$`)
	for _, version := range harness.SweptVersions() {
		t.Run(version, func(t *testing.T) {
			kubeadm := harness.Program(t, "kubeadm", version)
			if !harness.Isolate(t) {
				return
			}
			for _, command := range []string{"init", "join", "reset", "token create", "upgrade apply", "upgrade diff", "upgrade node", "upgrade plan"} {
				listed := option.FindAllStringSubmatch(harness.Must(t, kubeadm, append(strings.Fields(command), "--help")...), -1)
				if len(listed) == 0 {
					t.Errorf("kubeadm %s lists no option", command)
				}
				for _, match := range listed {
					if model.OptionRemedy(match[1], input.InitKind) == "" && !notOwn.MatchString(match[1]) {
						t.Errorf("model.Options lacks --%s of kubeadm %s", match[1], command)
					}
				}
			}
		})
	}
}
