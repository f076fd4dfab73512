- hosts: all
  gather_facts: false
  become: true
  roles: [kubeadm_lint.core.install]
  tasks:
    - name: hook
      debug: {var: kubeadm_lint_validate}
