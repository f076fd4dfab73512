---
- name: Check the host
  kubeadm_lint.core.preflight:
    kubeadm_ignore_preflight_errors: "{{ kubeadm_ignore_preflight_errors | default([]) }}"
    operation: "{{ _kubeadm_lint_upgrade if kubeadm_lint_operation == 'upgrade' else kubeadm_lint_operation }}"
    stage: "{{ kubeadm_lint_stage }}"
    role: "{{ _kubeadm_lint_role }}"
    kubernetes_version: "{{ kubeadm_lint_kubernetes_version }}"
    config: "{{ kubeadm_lint_config }}"
    kubelet_config: "{{ kubeadm_lint_kubelet_config }}"
    config_dir: "{{ kube_config_dir | default('/etc/kubernetes') }}"
    ignore_rules: "{{ kubeadm_lint_ignore_rules }}"
    pull_images: "{{ kubeadm_lint_pull_images }}"
    etcd_latency: "{{ kubeadm_lint_etcd_latency }}"
    timeout: "{{ kubeadm_lint_timeout }}"
    report_only: true
    # kubespray's variables stand in for the files that it has yet to render.
    node_name: "{{ kube_override_hostname | default(omit) }}"
    cri_socket: "{{ cri_socket | default(omit) }}"
    advertise_address: "{{ ip | default(omit) if _kubeadm_lint_ipv4 | bool else ip6 | default(omit) }}"
    bind_port: "{{ kube_apiserver_port | default(omit) }}"
    control_plane_endpoint: "{{ apiserver_loadbalancer_domain_name | default(omit) if loadbalancer_apiserver is defined else omit }}"
    pod_subnet: "{{ _kubeadm_lint_pods | select | join(',') }}"
    service_subnet: "{{ _kubeadm_lint_services | select | join(',') }}"
    node_mask_size: "{{ omit if kube_network_plugin | default('') == 'calico' else kube_network_node_prefix | default(omit) }}"
    proxy_mode: "{{ omit if kube_proxy_remove | default(false) | bool else kube_proxy_mode | default(omit) }}"
    etcd: "{{ 'external' if _kubeadm_lint_host_etcd | bool else 'local' if etcd_deployment_type is defined else omit }}"
    etcd_data_dir: "{{ etcd_data_dir | default('/var/lib/etcd') if 'etcd' in group_names else omit }}"
  register: _kubeadm_lint_result

- name: List the hosts that this batch leaves out # noqa: run-once[task]
  ansible.builtin.set_fact:
    _kubeadm_lint_unseen: "{{ _kubeadm_lint_expected | difference(_kubeadm_lint_checked + _kubeadm_lint_seen) | sort }}"
  run_once: true

# A loop runs one item at a time, so the hosts of the batch share the work.
- name: Look at the hosts that this batch leaves out
  kubeadm_lint.core.preflight:
    stage: "{{ kubeadm_lint_stage }}"
    role: "{{ _kubeadm_lint_role }}"
    kubernetes_version: "{{ kubeadm_lint_kubernetes_version }}"
    # hostvars has no variables of the play, and this host's path may not hold for the other.
    config: "{{ hostvars[_kubeadm_lint_other].kubeadm_lint_config | default(kubeadm_lint_config) }}"
    config_optional: true
    config_dir: "{{ kube_config_dir | default('/etc/kubernetes') }}"
    node_name: "{{ hostvars[_kubeadm_lint_other].kube_override_hostname | default(omit) }}"
    timeout: "{{ kubeadm_lint_timeout }}"
    report_only: true
  delegate_to: "{{ _kubeadm_lint_other }}"
  loop: "{{ _kubeadm_lint_unseen[ansible_play_batch.index(inventory_hostname) :: ansible_play_batch | length] }}"
  loop_control:
    loop_var: _kubeadm_lint_other
  register: _kubeadm_lint_look
  ignore_errors: true
  ignore_unreachable: true

- name: Compare the hosts # noqa: run-once[task]
  kubeadm_lint.core.preflight_fleet:
    reports: "{{ dict(_kubeadm_lint_checked | zip(_kubeadm_lint_checked | map('extract', hostvars, '_kubeadm_lint_result'))) }}"
    others: "{{ dict(_kubeadm_lint_looks | map(attribute='_kubeadm_lint_other') | zip(_kubeadm_lint_looks)) }}"
    expected: "{{ _kubeadm_lint_expected }}"
    dest: "{{ [lookup('ansible.builtin.env', 'PWD'), kubeadm_lint_report_file | expanduser] | path_join if kubeadm_lint_report_file else omit }}"
    report_only: true
  run_once: true
  register: _kubeadm_lint_fleet

- name: Set kubeadm_lint_ignore_preflight_errors
  ansible.builtin.set_fact:
    kubeadm_lint_ignore_preflight_errors: "{{ _kubeadm_lint_result.ignore_preflight_errors | default([]) }}"

- name: Show the hosts by what fails # noqa: run-once[task]
  ansible.builtin.debug:
    msg: "{{ _kubeadm_lint_fleet.table }}"
  run_once: true

- name: Stop the hosts that have failed
  ansible.builtin.fail:
    msg: "preflight failed: {{ _kubeadm_lint_fleet.failed_hosts[inventory_hostname] | join(', ') }}"
  when: inventory_hostname in _kubeadm_lint_fleet.failed_hosts
