package runtime

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// judgeBaseSpec is the part of RuntimeHandler for the file in which kubespray, for one, sets the limits of all containers.
// Not even root may raise the limit of open files past fs.nr_open.
// https://github.com/torvalds/linux/blob/v6.1/kernel/sys.c
func judgeBaseSpec(h *check.Host, file string) {
	var spec struct {
		Process struct {
			Rlimits []struct {
				Type string
				Hard uint64
			}
		}
	}
	most, err := strconv.ParseUint(strings.TrimSpace(facts.Text.Value(h, "/proc/sys/fs/nr_open")), 10, 64)
	if err != nil || json.Unmarshal([]byte(facts.Text.Value(h, file)), &spec) != nil {
		return
	}
	for _, limit := range spec.Process.Rlimits {
		if limit.Type == "RLIMIT_NOFILE" && limit.Hard > most {
			h.Fail("the runtime's base_runtime_spec %s gives containers %d open files, and none starts with more than the sysctl fs.nr_open, which is %d", file, limit.Hard, most).
				Remedy("lower RLIMIT_NOFILE in that file and restart containerd, or raise fs.nr_open")
		}
	}
}
