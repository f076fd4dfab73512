package ansible

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// private holds the arguments that Ansible and the action plugin add.
type private struct {
	// Ansible's _ansible_module_name names the binary's file, and its _ansible_no_log is also set to spare syslog.
	Module    string `json:"_kubeadm_lint_module"`
	NoLog     bool   `json:"_kubeadm_lint_no_log"`
	CheckMode bool   `json:"_ansible_check_mode"`
	Diff      bool   `json:"_ansible_diff"`
	// Rendered is what an action plugin has rendered and traced on the controller.
	Rendered json.RawMessage `json:"_kubeadm_lint_rendered"`
}

// read decodes only the private arguments again: the others may be the facts of thousands of hosts.
func (p *private) read(given map[string]json.RawMessage) error {
	own := maps.Clone(given)
	maps.DeleteFunc(own, func(name string, _ json.RawMessage) bool { return !isPrivate(name) })
	encoded, err := json.Marshal(own)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, p)
}

func isPrivate(name string) bool {
	return strings.HasPrefix(name, "_ansible_") || strings.HasPrefix(name, "_kubeadm_lint_")
}

// answer runs the module that the arguments name. Whatever happens, it returns a result for Ansible.
func answer(modules []Module, arguments []byte) (reply map[string]any) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = failure(fmt.Errorf("kubeadm-lint %s has a bug: %v", build.Version, cause))
		}
	}()
	var given map[string]json.RawMessage
	var how private
	if json.Valid(arguments) {
		given = members(arguments)
	}
	if given == nil || how.read(given) != nil {
		return failure(errors.New("the module's arguments are not the JSON object that Ansible sends"))
	}
	for _, module := range modules {
		if module.Name == how.Module {
			return module.call(given, how)
		}
	}
	return failure(fmt.Errorf("kubeadm-lint %s has no module %s", build.Version, words.Quote(how.Module)))
}

func (m *Module) call(arguments map[string]json.RawMessage, how private) map[string]any {
	given, err := m.bind(arguments)
	if err != nil {
		return failure(err)
	}
	result, err := m.Run(Task{CheckMode: how.CheckMode, given: given, rendered: how.Rendered})
	if err != nil {
		result.Failed, result.Message = true, err.Error()
	}
	reply, err := keysOf(result.Data)
	if err != nil {
		return failure(err)
	}
	reply["changed"], reply["failed"] = result.Changed, result.Failed
	if result.Message != "" {
		reply["msg"] = printableLines(result.Message)
	}
	if result.Diff != nil && how.Diff {
		reply["diff"] = result.Diff
	}
	// ansible-core 2.20 prints warnings in spite of no_log.
	if len(result.Warnings) > 0 && !how.NoLog {
		warnings := make([]string, len(result.Warnings))
		for i, warning := range result.Warnings {
			warnings[i] = printableLines(warning)
		}
		reply["warnings"] = warnings
	}
	return reply
}

// keysOf splits a value into its JSON keys.
func keysOf(data any) (map[string]any, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	err = json.Unmarshal(encoded, &fields)
	keys := map[string]any{}
	for key, value := range fields {
		keys[key] = value
	}
	return keys, err
}

// failure says so in the result, because Ansible pays no heed to the exit status of a module that prints JSON.
func failure(err error) map[string]any {
	return map[string]any{"changed": false, "failed": true, "msg": printableLines(err.Error())}
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = finding.Printable(lines[i])
	}
	return strings.Join(lines, "\n")
}
