package ansible

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/role"
)

// The steps of the role on the controller, beside those of package role that try the network.
const (
	requireStep = "require"
	beginStep   = "begin"
	checkStep   = "check"
	pathsStep   = "paths"
	compareStep = "compare"
	verdictStep = "verdict"
)

// roleStep is one task of the preflight role.
type roleStep struct {
	step     string
	settings role.Settings
	dest     Path
	// The action plugin gives the rest. For a step on a host it calls twice: for the orders, and then with the host's result.
	Directory, Strategy, Host string
	Result                    json.RawMessage
}

func roleModule() Module {
	var s roleStep
	return Module{
		Name:    "preflight_step",
		Since:   "0.2.0",
		Summary: "Take one step of the preflight role",
		Description: []string{
			"This is a part of the role C(kubeadm_lint.core.preflight), and may change with it. For a task of your own, use M(kubeadm_lint.core.preflight).",
		},
		Options: []Option{
			{
				Name: "step", Into: &s.step, Required: true, Doc: "The step. V(require) only fails if the batch is empty.",
				Choices: []string{requireStep, beginStep, checkStep, pathsStep, role.Listen, role.Connect, role.Stop, compareStep, verdictStep},
			},
			{Name: "settings", Into: &s.settings, Doc: "The inventory, the batch and the role's variables."},
			{Name: "forks", Into: &s.settings.Forks, Doc: "How many hosts Ansible works on at once."},
			{Name: "fleet", Into: &s.settings.Fleet, Doc: "The hosts to compare with."},
			{Name: "extra_ports", Into: &s.settings.ExtraPorts, Doc: "More ports that the nodes need of each other."},
			{Name: "dest", Into: &s.dest, Doc: "The report's file on the controller."},
			{Name: "context", Into: &s, Doc: "The action plugin sets this."},
		},
		Examples:     roleExamples,
		Returns:      []Return{{Name: "others", Type: "dict", When: "by the steps that plan", Doc: "The hosts outside the batch that each host in it visits."}},
		OnController: true,
		Action:       "role.RoleAction",
		Run: func(Task) (Result, error) {
			run := role.Open(s.Directory)
			result, err := s.take(run)
			return result, errors.Join(err, run.Err())
		},
	}
}

func (s *roleStep) take(run *role.Run) (Result, error) {
	switch s.step {
	case requireStep:
		if len(s.settings.Batch) > 0 {
			return Result{}, nil
		}
		return Result{}, errors.Join(role.ErrNoHost, removeReport(s.dest))
	case beginStep:
		s.settings.Strategy = s.Strategy
		visits, err := run.Begin(s.settings)
		return Result{Data: visits}, errors.Join(err, removeReport(s.dest))
	case checkStep:
		return s.check(run)
	case pathsStep:
		return Result{Data: run.PlanPaths()}, nil
	case compareStep:
		return fleetResult(run.Compare(s.settings.Batch), s.dest, true)
	case verdictStep:
		return verdictResult(run.VerdictOn(s.Host)), nil
	}
	if s.Result != nil {
		var reply role.Reply
		if err := json.Unmarshal(s.Result, &reply); err != nil {
			reply = role.Reply{Failed: true, Message: unreadable}
		}
		run.RecordReply(s.step, s.Host, reply)
	} else if orders := run.OrdersFor(s.step, s.Host); orders != nil {
		return s.call(run, networkPart, orders), nil
	}
	return Result{}, nil
}

const unreadable = "the host's result does not have the form that this build gives"

func (s *roleStep) check(run *role.Run) (Result, error) {
	if s.Result != nil {
		var checked role.Checked
		if err := json.Unmarshal(s.Result, &checked); err != nil {
			checked = role.Checked{}
			checked.Message = unreadable
		}
		run.RecordCheck(s.Host, checked)
	} else if part := run.PartOf(s.Host); part != nil {
		return s.call(run, checkPart, part), nil
	}
	own := run.ResultOf(s.Host)
	return Result{Changed: own.Changed, Message: own.Message, Data: map[string]any{"ignore_preflight_errors": append([]string{}, own.IgnorePreflightErrors...)}}, nil
}

// call has the action plugin run one of the role's parts on the host.
func (s *roleStep) call(run *role.Run, part string, orders any) Result {
	return Result{Data: map[string]any{"call": part, "orders": orders, "holder": run.ProcessOn(s.Host)}}
}

func verdictResult(verdict role.Verdict) Result {
	switch {
	case verdict.Unreachable:
		return Result{Message: verdict.Why, Data: map[string]bool{"unreachable": true}}
	case verdict.Why != "":
		return Result{Failed: true, Message: "preflight could not check the host: " + verdict.Why}
	case len(verdict.Failed) > 0:
		return Result{Failed: true, Message: "preflight failed: " + strings.Join(verdict.Failed, ", ")}
	}
	return Result{}
}

// removeReport keeps an earlier run's report from passing for that of a run which ends before it has one.
func removeReport(dest Path) error {
	info, err := os.Stat(string(dest))
	if err == nil && info.Mode().IsRegular() {
		// The file is emptied too, since it may have another name, or its directory may be closed to this user.
		if err = os.Truncate(string(dest), 0); err == nil {
			if own, _ := os.Lstat(string(dest)); own != nil && own.Mode().IsRegular() {
				_ = os.Remove(string(dest))
			}
		}
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("remove the earlier report: %w", err)
	}
	return nil
}

const roleExamples = `
- name: Fail if there is no host to check
  kubeadm_lint.core.preflight_step:
    step: require
    settings:
      batch: "{{ ansible_play_batch }}"
  run_once: true
`
