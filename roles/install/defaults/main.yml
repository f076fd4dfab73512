---
kubeadm_lint_bin_dir: "{{ bin_dir | default('/usr/local/bin') }}"
kubeadm_lint_link_dir: /usr/bin
kubeadm_lint_ignore_rules: []
kubeadm_lint_validate_args: []
