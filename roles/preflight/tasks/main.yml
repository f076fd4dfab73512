---
# The binary on the controller decides what each step means for a host, and keeps the results between the steps.
- name: Plan the batch # noqa: run-once[task]
  kubeadm_lint.core.preflight_step:
    step: begin
    forks: "{{ ansible_forks }}"
    fleet: "{{ kubeadm_lint_fleet }}"
    extra_ports: "{{ kubeadm_lint_extra_ports }}"
    dest: "{{ kubeadm_lint_report_file }}"
    settings:
      groups: "{{ groups }}"
      play: "{{ ansible_play_hosts_all }}"
      batch: "{{ ansible_play_batch }}"
      limited: "{{ ansible_limit is defined }}"
      control_plane_group: "{{ kubeadm_lint_control_plane_group }}"
      etcd_on_hosts: "{{ _kubeadm_lint_host_etcd | bool }}"
      network: "{{ kubeadm_lint_network | bool }}"
      variables: "{{ dict(_kubeadm_lint_network_variables | zip(query('ansible.builtin.vars', *_kubeadm_lint_network_variables, default=''))) }}"
  run_once: true
  register: _kubeadm_lint_visits

# If it has yet to create the cluster, the other hosts are judged by its file.
- name: Check the first control plane # noqa: run-once[task]
  kubeadm_lint.core.preflight_step:
    step: check
  delegate_to: "{{ _kubeadm_lint_visits.first }}"
  run_once: true

- name: Check the host
  kubeadm_lint.core.preflight_step:
    step: check
  delegate_to: "{{ _kubeadm_lint_host_name }}"
  loop: "{{ _kubeadm_lint_hosts }}"
  loop_control: &each_host
    loop_var: _kubeadm_lint_host_name
  register: _kubeadm_lint_result

- name: Set kubeadm_lint_ignore_preflight_errors
  ansible.builtin.set_fact:
    kubeadm_lint_ignore_preflight_errors: "{{ _kubeadm_lint_result.results[0].ignore_preflight_errors | default([]) }}"

- name: Plan the paths between the hosts # noqa: run-once[task]
  kubeadm_lint.core.preflight_step:
    step: paths
  run_once: true
  register: _kubeadm_lint_visits

- name: Listen where the components will
  kubeadm_lint.core.preflight_step:
    step: listen
  delegate_to: "{{ _kubeadm_lint_host_name }}"
  loop: "{{ _kubeadm_lint_hosts }}"
  loop_control: *each_host

- name: Connect to the other hosts
  kubeadm_lint.core.preflight_step:
    step: connect
  delegate_to: "{{ _kubeadm_lint_host_name }}"
  loop: "{{ _kubeadm_lint_hosts }}"
  loop_control: *each_host

- name: Stop listening
  kubeadm_lint.core.preflight_step:
    step: stop
  delegate_to: "{{ _kubeadm_lint_host_name }}"
  loop: "{{ _kubeadm_lint_hosts }}"
  loop_control: *each_host

- name: Compare the hosts # noqa: run-once[task]
  kubeadm_lint.core.preflight_step:
    step: compare
    dest: "{{ kubeadm_lint_report_file }}"
    settings:
      batch: "{{ ansible_play_batch }}"
  run_once: true
  register: kubeadm_lint_report

- name: Show the hosts by what fails # noqa: run-once[task]
  ansible.builtin.debug:
    msg: "{{ kubeadm_lint_report.table }}"
  run_once: true
  when: not kubeadm_lint_report_only | bool

- name: Stop the hosts that have failed
  kubeadm_lint.core.preflight_step:
    step: verdict
  when: not kubeadm_lint_report_only | bool
