- hosts: all
  gather_facts: false
  become: true
  ignore_errors: true
  vars:
    bin_dir: /run/kubespray/bin
  tasks:
    - name: become
      kubeadm_lint.core.lint: {path: /etc/only-root.yaml}
      check_mode: true
    - name: no become
      kubeadm_lint.core.lint: {path: /etc/only-root.yaml}
      become: false
    - name: no_log
      kubeadm_lint.core.lint: {path: /etc/only-root.yaml, kubernetes_version: "1.34"}
      no_log: true
    - name: async
      kubeadm_lint.core.lint: {path: /etc/only-root.yaml}
      environment: {KUBEADM_LINT_KUBEADM_VERSION: "1.30"}
      async: 60
      poll: 1

- hosts: localhost
  gather_facts: false
  ignore_errors: true
  vars:
    bin_dir: /run/kubespray/bin
  tasks:
    - name: delegated
      kubeadm_lint.core.lint: {path: /etc/only-root.yaml}
      delegate_to: installed
      become: true
