---
kubeadm_lint_bin_dir: "{{ bin_dir | default('/usr/local/bin') }}"
kubeadm_lint_link_dir: /usr/bin
kubeadm_lint_ignore_rules: []
kubeadm_lint_validate_args: []

# The role's last task sets this. Where --start-at-task skips the role, the copy from an earlier run is used, if there is one.
kubeadm_lint_validate: >-
  /bin/sh -c 'test ! -x "$0" || exec "$0" "$@"' {{ (kubeadm_lint_bin_dir ~ '/kubeadm-lint') | quote | replace('%', '%%') }}
  {{ _kubeadm_lint_arguments }}
