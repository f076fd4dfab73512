- hosts: all
  gather_facts: false
  become: true
  ignore_errors: true
  # Without it, the verdict would be another.
  environment: {KUBEADM_LINT_KUBERNETES_VERSION: "1.37", WITH_QUOTES: "it's \"$(false)\""}
  tasks:
    - name: lint
      kubeadm_lint.core.lint:
        # More than a pipe holds, so it has to be read even where the installed binary is not used.
        content: "{{ lookup('file', 'deprecated.yaml') }}\n#{{ 'x' * 300000 }}"
