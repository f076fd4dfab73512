// Command kubeadm-lint is the validate hook, the command line and every Ansible module of kubeadm_lint.core.
package main

import (
	"os"

	"github.com/kubeadm-lint/kubeadm-lint/internal/ansible"
	"github.com/kubeadm-lint/kubeadm-lint/internal/cli"
)

func main() {
	if status, isModule := ansible.Main(os.Args, os.Stdin, os.Stdout); isModule {
		os.Exit(status)
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
