---
argument_specs:
  main:
    short_description: Put kubeadm-lint on a node
    version_added: 0.1.0
    author:
      - The kubeadm-lint authors
    description:
      - Copies the binary for the node's platform. The collection's modules then run there in one call.
      - Sets C(kubeadm_lint_validate), the command for a template's C(validate), and C(kubeadm_lint_installed_in), the binary's directory.
      - It needs no gathered facts. Use C(become) unless the directory is the user's own.
    options:
      kubeadm_lint_bin_dir:
        description: Where the binary goes. The default is kubespray's C(bin_dir), or else V(/usr/local/bin).
        type: str
      kubeadm_lint_link_dir:
        description:
          - Where a link goes if PATH lacks O(kubeadm_lint_bin_dir), as it does under sudo on RHEL.
          - A file that is there is left alone. An empty string makes no link.
        type: str
        default: /usr/bin
      kubeadm_lint_ignore_rules:
        description: The IDs of rules that C(kubeadm_lint_validate) switches off. V(RULE@PATH) does so for one field, flag or gate.
        type: list
        elements: raw
        default: []
      kubeadm_lint_validate_args:
        description: More arguments for C(kubeadm_lint_validate), such as V(--strict) or V(--kubernetes-version=1.34).
        type: list
        elements: str
        default: []
