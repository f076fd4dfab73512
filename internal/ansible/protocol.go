package ansible

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// mostArgumentBytes leaves room for the reports of thousands of hosts.
const mostArgumentBytes = 64 << 20

// Main answers if the command line is one that Ansible or the action plugins use, and reports whether it was:
//
//	AnsiballZ_NAME FILE              the binary was sent to the node, with its arguments in a file
//	kubeadm-lint --ansible-module    the binary was in place, and its arguments come on stdin
//	kubeadm-lint --ansible-build     the action plugin asks whether this is its own build
func Main(argv []string, stdin io.Reader, stdout io.Writer) (status int, isModule bool) {
	var arguments []byte
	var err error
	switch {
	case len(argv) != 2:
		return 0, false
	case argv[1] == "--ansible-build":
		fmt.Fprintln(stdout, build.ID)
		return 0, true
	case argv[1] == "--ansible-module":
		arguments, err = readArguments(stdin)
	case strings.HasPrefix(filepath.Base(argv[0]), "AnsiballZ_"):
		if arguments, err = readArgumentFile(argv[1]); err == nil && !isFromAnsible(arguments) {
			return 0, false
		}
	default:
		return 0, false
	}

	// Over ssh, stderr is merged into the result, which a library's log line would spoil.
	os.Stderr = nil
	var reply map[string]any
	if err == nil {
		reply = answer(modules(), arguments)
	} else {
		reply = failure(err)
	}
	if json.NewEncoder(stdout).Encode(reply) != nil {
		return 1, true
	}
	return 0, true
}

func readArgumentFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readArguments(file)
}

func readArguments(stream io.Reader) ([]byte, error) {
	arguments, err := io.ReadAll(io.LimitReader(stream, mostArgumentBytes+1))
	if len(arguments) > mostArgumentBytes {
		// Ansible takes a closed pipe for a lost connection.
		_, err = io.Copy(io.Discard, stream)
		return nil, errors.Join(fmt.Errorf("the module's arguments are larger than %d MiB", mostArgumentBytes>>20), err)
	}
	return arguments, err
}

func isFromAnsible(arguments []byte) bool {
	var private struct {
		Name string `json:"_ansible_module_name"`
	}
	return json.Unmarshal(arguments, &private) == nil && private.Name != ""
}

// private holds the arguments that Ansible and the action plugin add.
type private struct {
	// Ansible's _ansible_module_name names the binary's file, and its _ansible_no_log is also set to spare syslog.
	Module    string `json:"_kubeadm_lint_module"`
	NoLog     bool   `json:"_kubeadm_lint_no_log"`
	CheckMode bool   `json:"_ansible_check_mode"`
	Diff      bool   `json:"_ansible_diff"`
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
	if json.Unmarshal(arguments, &given) != nil || json.Unmarshal(arguments, &how) != nil {
		return failure(errors.New("the module's arguments are not the JSON object that Ansible sends"))
	}
	for _, module := range modules {
		if module.Name == how.Module {
			return module.call(given, how)
		}
	}
	return failure(fmt.Errorf("kubeadm-lint %s has no module %s", build.Version, rule.Quote(how.Module)))
}

func (m *Module) call(arguments map[string]json.RawMessage, how private) map[string]any {
	given, err := m.bind(arguments)
	if err != nil {
		return failure(err)
	}
	result, err := m.Run(Task{CheckMode: how.CheckMode, Diff: how.Diff, given: given})
	if err != nil {
		result.Failed, result.Message = true, err.Error()
	}
	reply, err := keysOf(result.Data)
	if err != nil {
		return failure(err)
	}
	reply["changed"], reply["failed"] = result.Changed, result.Failed
	if result.Message != "" {
		reply["msg"] = safeLines(result.Message)
	}
	if result.Diff != nil && how.Diff {
		reply["diff"] = result.Diff
	}
	// ansible-core 2.20 prints warnings in spite of no_log.
	if len(result.Warnings) > 0 && !how.NoLog {
		warnings := make([]string, len(result.Warnings))
		for i, warning := range result.Warnings {
			warnings[i] = safeLines(warning)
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
	return map[string]any{"changed": false, "failed": true, "msg": safeLines(err.Error())}
}

func safeLines(text string) string {
	lines := strings.Split(secret.MaskShapes(text), "\n")
	for i := range lines {
		lines[i] = finding.Printable(lines[i])
	}
	return strings.Join(lines, "\n")
}
