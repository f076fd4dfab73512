---
# ansible-playbook kubeadm_lint.core.example
# It needs no root and no cluster, and leaves nothing behind.
- name: See the hook pass a good template and stop a bad one
  hosts: localhost
  connection: local
  gather_facts: false
  become: false
  vars:
    kubeadm_lint_bin_dir: "{{ scratch.path }}/bin"
    kubeadm_lint_link_dir: ""
    kubeadm_lint_validate_args: [--kubernetes-version=1.34]
  tasks:
    - name: Work in a scratch directory
      check_mode: false
      block:
        - name: Create the directory
          ansible.builtin.tempfile:
            state: directory
          register: scratch

        - name: Install the hook
          ansible.builtin.import_role:
            name: kubeadm_lint.core.install

        - name: Write a good join configuration
          ansible.builtin.template:
            src: join.yaml.j2
            dest: "{{ scratch.path }}/join.yaml"
            mode: "0600"
            validate: "{{ kubeadm_lint_validate }}"

        - name: Try one with a field where v1beta3 had it
          ansible.builtin.template:
            src: join.yaml.j2
            dest: "{{ scratch.path }}/join.yaml"
            mode: "0600"
            validate: "{{ kubeadm_lint_validate }}"
          vars:
            with_mistake: true
          register: refused
          failed_when: refused.exit_status | default(0) != 1

        - name: Show why it was refused
          ansible.builtin.debug:
            msg: "{{ refused.stdout_lines }}"

        - name: Check that the good file is still in place
          kubeadm_lint.core.lint:
            path: "{{ scratch.path }}/join.yaml"
            kubernetes_version: "1.34"

      always:
        - name: Remove the directory
          ansible.builtin.file:
            path: "{{ scratch.path }}"
            state: absent
          when: scratch.path is defined
