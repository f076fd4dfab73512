---
# Ansible passes a play that matches no host. With localhost, the first and the last have one, unless --limit takes it away.
- name: Lint the inventory
  hosts: >-
    {{ 'all:localhost' if groups.all or ansible_limit is undefined
    else undef('found no host to check: if the inventory is an .ini file, give -i the file and not its directory') }}
  gather_facts: false
  strategy: linear
  tags: [inventory, hosts]
  tasks:
    - name: Render and lint every host's files # noqa: run-once[task]
      kubeadm_lint.core.kubespray_inventory: &inventory
        kubespray_dir: "{{ kubespray_dir | default(omit) }}"
        allow_newer: "{{ kubeadm_lint_allow_newer | default(false) }}"
      delegate_to: localhost
      run_once: true
      register: _kubeadm_lint_linted

- name: Make kubespray's groups
  hosts: all
  gather_facts: false
  tags: hosts
  tasks:
    - name: Leave the hosts alone if the inventory has an error
      ansible.builtin.meta: end_play
      when: not _kubeadm_lint_linted.inventory.passed

    - name: Put the host in its groups
      ansible.builtin.group_by:
        key: "{{ item }}"
      loop: "{{ _kubeadm_lint_linted.groups_to_join[inventory_hostname] | default([]) }}"
      changed_when: false

- name: Check the hosts
  hosts: "{{ ['k8s_cluster', 'etcd'] | select('in', groups) | list or 'all' }}"
  become: true
  gather_facts: false
  strategy: linear
  tags: hosts
  tasks:
    - name: Leave the hosts alone if the inventory has an error
      ansible.builtin.meta: end_play
      when: not _kubeadm_lint_linted.inventory.passed

    - name: Check them, and reach the summary whatever happens
      block:
        - name: Load kubespray's defaults # noqa: role-name[path]
          ansible.builtin.include_role:
            name: "{{ _kubeadm_lint_linted.kubespray_dir }}/roles/kubespray_defaults"
            public: true

        # kubespray installs Python where there is none, and preflight reports a host that cannot be reached.
        - name: Gather facts
          ansible.builtin.setup: &facts
            gather_subset: ["!all", network, hardware]
          failed_when: false
          ignore_unreachable: true

        - name: Gather the facts of the control plane and etcd outside --limit # noqa: run-once[task]
          ansible.builtin.setup: *facts
          loop: "{{ (groups.kube_control_plane | default([]) + groups.etcd | default([])) | difference(ansible_play_hosts_all) }}"
          delegate_to: "{{ item }}"
          delegate_facts: true
          run_once: true
          failed_when: false
          ignore_unreachable: true

        - name: Render and lint the files again, with the facts # noqa: run-once[task]
          kubeadm_lint.core.kubespray_inventory:
            <<: *inventory
            keep_files: true
          run_once: true
          register: _kubeadm_lint_linted

        - name: Note where the results will be # noqa: run-once[task]
          ansible.builtin.set_fact:
            _kubeadm_lint_holder: "{{ inventory_hostname }}"
            _kubeadm_lint_files_dir: "{{ _kubeadm_lint_linted.files_dir }}"
          delegate_to: localhost
          delegate_facts: true
          run_once: true

        - name: Leave the hosts alone if the facts have brought an error
          ansible.builtin.meta: end_play
          when: not _kubeadm_lint_linted.inventory.passed

        - name: Run preflight by those files
          ansible.builtin.include_role:
            name: kubeadm_lint.core.preflight
          vars:
            kubeadm_lint_stage: bare
            kubeadm_lint_report_only: true
            kubeadm_lint_options:
              allow_newer: "{{ kubeadm_lint_allow_newer | default(false) }}"
              fresh_files: "{{ lookup('ansible.builtin.file', _kubeadm_lint_files) | from_json if _kubeadm_lint_files is file else {} }}"
            _kubeadm_lint_files: "{{ hostvars.localhost._kubeadm_lint_files_dir }}/{{ inventory_hostname | hash('sha256') }}"
      rescue:
        - name: Note that the hosts could not be checked # noqa: run-once[task]
          ansible.builtin.set_fact:
            _kubeadm_lint_stopped: true
          delegate_to: localhost
          delegate_facts: true
          run_once: true

- name: Sum up
  hosts: all:localhost
  gather_facts: false
  strategy: linear
  tags: [inventory, hosts]
  vars:
    _kubeadm_lint_holder: "{{ hostvars.localhost._kubeadm_lint_holder | default(inventory_hostname) }}"
  tasks:
    - name: Write the reports # noqa: run-once[task]
      kubeadm_lint.core.kubespray_report:
        inventory: "{{ hostvars[_kubeadm_lint_holder]._kubeadm_lint_linted.inventory }}"
        preflight: "{{ hostvars[_kubeadm_lint_holder].kubeadm_lint_report | default(omit) }}"
        preflight_error: "{{ 'a task has failed, as Ansible has shown above' if '_kubeadm_lint_stopped' in hostvars.localhost else omit }}"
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

    - name: Stop if kubespray would fail # noqa: run-once[task]
      ansible.builtin.fail:
        msg: Mend what the summary lists before you run kubespray.
      when: not _kubeadm_lint_outcome.passed
      run_once: true
