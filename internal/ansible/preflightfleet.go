package ansible

import (
	"errors"
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func fleetModule() Module {
	var (
		hosts      fleet.Fleet
		ignore     []string
		dest       Path
		reportOnly bool
	)
	return Module{
		Name:    "preflight_fleet",
		Summary: "Compare the hosts that the preflight module has checked",
		Description: []string{
			"Finds what no single host shows, such as a duplicate name or clock skew, and groups the hosts by what fails.",
			"It runs on the controller, so use it with C(run_once). The role C(preflight) does all this for you, and also tries the network between the hosts.",
		},
		Options: []Option{
			{Name: "reports", Into: &hosts.Checked, Required: true, Doc: "The results of M(kubeadm_lint.core.preflight), by host. A host whose module has failed fails here too."},
			{Name: "others", Into: &hosts.Others, Doc: "The results of further hosts, which are compared with but whose own checks do not count."},
			{Name: "expected", Into: &hosts.Expected, Doc: "The hosts that should take part. Any that has no result is named."},
			{Name: "dest", Into: &dest, Doc: "A file on the controller to which the result is written as JSON, in check mode too."},
			ignoreOption(&ignore),
			reportOnlyOption(&reportOnly),
		},
		Examples: fleetExamples,
		Returns: append(outcomeReturns(),
			Return{
				Name: "rows", Type: "list", Elements: "dict", Doc: "Every failure, warning and ignored check, with the hosts that have it.",
				Contains: append(checkReturns(),
					Return{Name: "hosts", Type: "list", Elements: "str", Doc: "The hosts, or none for a fault of the whole cluster."},
					Return{Name: "affected", Type: "list", Elements: "str", When: "from the role", Doc: "Further hosts that fail, because they need a path to those."},
				),
			},
			Return{Name: "table", Type: "list", Elements: "str", Doc: "The rows as the lines of a table."},
			Return{Name: "failed_hosts", Type: "dict", Doc: "The names of what fails, for each host of O(reports) with a failure."},
			Return{Name: "operations", Type: "dict", Doc: "The hosts of O(reports), by what they were checked for."},
			Return{Name: "not_compared", Type: "list", Elements: "str", Doc: "The hosts that gave no result."},
		),
		OnController: true,
		Run: func(Task) (Result, error) {
			if len(hosts.Checked) == 0 {
				return Result{}, errors.New("reports is empty: give the registered result of at least one host")
			}
			return fleetResult(fleet.Compare(hosts, ignore), dest, reportOnly)
		},
	}
}

func fleetResult(outcome *fleet.Report, dest Path, reportOnly bool) (Result, error) {
	table := report.FleetTable(outcome)
	result := Result{Message: report.FleetVerdict(outcome), Data: struct {
		*fleet.Report
		Table []string `json:"table"`
	}{outcome, table}}
	if len(outcome.FailedHosts) > 0 && !reportOnly {
		result.Failed, result.Message = true, strings.Join(table, "\n")
	}
	return result, writeIfNamed(dest, func(w io.Writer) error { return report.JSON(w, result.Data) })
}

const fleetExamples = `
- name: Check each host
  kubeadm_lint.core.preflight:
    role: worker
    report_only: true
  become: true
  register: preflight

- name: Compare the hosts
  kubeadm_lint.core.preflight_fleet:
    reports: "{{ dict(ansible_play_batch | zip(ansible_play_batch | map('extract', hostvars, 'preflight'))) }}"
  run_once: true
`
