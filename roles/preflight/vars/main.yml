---
# The host that a task is about: the one that it runs for, or one outside the batch.
_kubeadm_lint_subject: "{{ _kubeadm_lint_other | default(inventory_hostname) }}"
_kubeadm_lint_groups: "{{ hostvars[_kubeadm_lint_subject].group_names }}"
_kubeadm_lint_control_planes: "{{ groups[kubeadm_lint_control_plane_group] | default([]) }}"
_kubeadm_lint_host_etcd: "{{ etcd_deployment_type | default('host' if groups.etcd is defined else 'kubeadm') != 'kubeadm' }}"
_kubeadm_lint_role: >-
  {{ 'first-control-plane' if _kubeadm_lint_control_planes[:1] == [_kubeadm_lint_subject]
  else 'control-plane' if kubeadm_lint_control_plane_group in _kubeadm_lint_groups
  else 'worker' if 'kube_node' in _kubeadm_lint_groups
  else 'etcd' if 'etcd' in _kubeadm_lint_groups and _kubeadm_lint_host_etcd | bool
  else 'node' }}
_kubeadm_lint_upgrade: "{{ 'upgrade-apply' if _kubeadm_lint_role == 'first-control-plane' else 'upgrade-node' }}"

_kubeadm_lint_ipv4: "{{ ipv4_stack | default(true) | bool }}"
_kubeadm_lint_ipv6: "{{ ipv6_stack | default(enable_dual_stack_networks | default(false)) | bool }}"
_kubeadm_lint_pods:
  - "{{ kube_pods_subnet | default('') if _kubeadm_lint_ipv4 | bool else '' }}"
  - "{{ kube_pods_subnet_ipv6 | default('') if _kubeadm_lint_ipv6 | bool else '' }}"
_kubeadm_lint_services:
  - "{{ kube_service_addresses | default('') if _kubeadm_lint_ipv4 | bool else '' }}"
  - "{{ kube_service_addresses_ipv6 | default('') if _kubeadm_lint_ipv6 | bool else '' }}"

_kubeadm_lint_expected: >-
  {{ kubeadm_lint_fleet if kubeadm_lint_fleet
  else _kubeadm_lint_control_planes + groups.kube_node + groups.etcd | default([]) if groups.kube_node is defined
  else groups.all | difference(['localhost', 'bastion']) if ansible_limit is defined
  else ansible_play_hosts_all }}

# Under serial, earlier batches have results already. They are read where they were registered:
# in a copy made by set_fact, ansible-core 2.16 would run the hosts' text as templates.
_kubeadm_lint_before: "{{ ansible_play_hosts_all[: ansible_play_hosts_all.index(ansible_play_batch[0])] }}"
_kubeadm_lint_done: >-
  {{ _kubeadm_lint_before | map('extract', hostvars) | selectattr('_kubeadm_lint_look', 'defined') | map(attribute='inventory_hostname') | list }}
_kubeadm_lint_seen: >-
  {{ _kubeadm_lint_done | map('extract', hostvars, '_kubeadm_lint_look') | map(attribute='results', default=[]) | flatten
  | map(attribute='_kubeadm_lint_other') | list }}
_kubeadm_lint_checked: "{{ _kubeadm_lint_done + ansible_play_batch }}"
_kubeadm_lint_looks: >-
  {{ _kubeadm_lint_checked | map('extract', hostvars, '_kubeadm_lint_look') | map(attribute='results', default=[]) | flatten }}
