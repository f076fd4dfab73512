---
_kubeadm_lint_path: "{{ _kubeadm_lint_host.dir }}/kubeadm-lint"
_kubeadm_lint_rules: "{{ [kubeadm_lint_ignore_rules] | flatten | select | join(',') }}"
_kubeadm_lint_arguments: "{{ (_kubeadm_lint_words | flatten | map('quote') | map('replace', '%', '%%') | list + ['%s']) | join(' ') }}"
_kubeadm_lint_words:
  - "{{ ['--ignore-rules', _kubeadm_lint_rules] if _kubeadm_lint_rules else [] }}"
  - "{{ kubeadm_lint_validate_args }}"
