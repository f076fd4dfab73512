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
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// mostArgumentBytes leaves room for the reports of thousands of hosts.
const mostArgumentBytes = 64 << 20

// Main answers if the command line is one that Ansible or the action plugins use, and reports whether it was:
//
//	AnsiballZ_NAME FILE              the binary was sent to the node, with its arguments in a file
//	kubeadm_lint_PLATFORM FILE       the same by Mitogen, which keeps the file's name
//	kubeadm-lint --ansible-module    the binary was in place, and its arguments come on stdin
//	kubeadm-lint --ansible-build     the action plugin asks whether this is its own build
//	kubeadm-lint --ansible-listener  the preflight role leaves this process on a host between its steps
func Main(argv []string, stdin io.Reader, stdout io.Writer) (status int, isModule bool) {
	var arguments []byte
	var err error
	switch {
	case len(argv) != 2:
		return 0, false
	case argv[1] == "--ansible-build":
		fmt.Fprintln(stdout, build.ID)
		return 0, true
	case argv[1] == peer.Argument:
		if err := peer.Serve(stdin, os.Stdout); err != nil {
			fmt.Fprint(stdout, err)
			return 1, true
		}
		return 0, true
	case argv[1] == "--ansible-module":
		arguments, err = readArguments(stdin)
	case strings.HasPrefix(filepath.Base(argv[0]), "kubeadm_lint_"):
		// The lookup plugin hands this name out for use by hand, so the file may as well be one to lint, or a pipe.
		if info, err := os.Stat(argv[1]); err != nil || !info.Mode().IsRegular() {
			return 0, false
		}
		if arguments, err = readArgumentFile(argv[1]); err != nil || !isFromAnsible(arguments) {
			return 0, false
		}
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
		reply = answer(append(modules(), roleParts()...), arguments)
	} else {
		reply = failure(err)
	}
	if json.NewEncoder(&secret.Writer{To: stdout}).Encode(reply) != nil {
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
		Name   string `json:"_ansible_module_name"`
		Module string `json:"_kubeadm_lint_module"`
	}
	return json.Unmarshal(arguments, &private) == nil && private.Name != "" && private.Module != ""
}
