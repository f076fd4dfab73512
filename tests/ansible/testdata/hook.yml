- hosts: all
  gather_facts: false
  any_errors_fatal: true
  serial: 1
  become: true
  roles: [kubeadm_lint.core.install]
  tasks:
    - name: good
      template: {src: good.yaml, dest: "{{ dest }}", validate: "{{ hook | default(kubeadm_lint_validate) }}"}
    - name: module
      kubeadm_lint.core.lint: {path: "{{ dest }}"}
    - name: bad
      template: {src: bad.yaml, dest: "{{ dest }}", validate: "{{ hook | default(kubeadm_lint_validate) }}"}
      ignore_errors: true
