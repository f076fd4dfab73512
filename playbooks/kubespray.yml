---
# localhost keeps a play from being skipped in silence where the inventory is empty.
- name: Lint the inventory
  hosts: all:localhost
  gather_facts: false
  tags: always
  tasks:
    - name: Render and lint every host's files # noqa: run-once[task]
      kubeadm_lint.core.kubespray_inventory:
        kubespray_dir: "{{ kubespray_dir | default(omit) }}"
        allow_newer: "{{ kubeadm_lint_allow_newer | default(false) }}"
      delegate_to: localhost
      run_once: true
      register: _kubeadm_lint_linted

    - name: Write the reports # noqa: run-once[task]
      kubeadm_lint.core.kubespray_report:
        inventory: "{{ _kubeadm_lint_linted.inventory }}"
        strict: "{{ kubeadm_lint_strict | default(false) }}"
        dest: "{{ kubeadm_lint_report_file | default(omit) }}"
        sarif_dest: "{{ kubeadm_lint_sarif_file | default(omit) }}"
        annotations: "{{ kubeadm_lint_annotations | default(lookup('ansible.builtin.env', 'GITHUB_ACTIONS') == 'true') }}"
        report_only: true
      delegate_to: localhost
      run_once: true
      register: _kubeadm_lint_outcome

    - name: Summary # noqa: run-once[task]
      ansible.builtin.debug:
        msg: "{{ _kubeadm_lint_outcome.summary }}"
      run_once: true
      failed_when: not _kubeadm_lint_outcome.passed
