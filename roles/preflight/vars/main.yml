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

# Under serial, each batch leaves its results with localhost for the next, so that no host is asked again and again.
_kubeadm_lint_nothing: { checked: {}, others: {} }
_kubeadm_lint_kept: "{{ hostvars.localhost._kubeadm_lint_batches | default({}) }}"
_kubeadm_lint_earlier: "{{ _kubeadm_lint_kept[ansible_play_name] | default(_kubeadm_lint_nothing) }}"
_kubeadm_lint_checked: >-
  {{ _kubeadm_lint_earlier.checked
  | combine(dict(ansible_play_batch | zip(ansible_play_batch | map('extract', hostvars, '_kubeadm_lint_result')))) }}
_kubeadm_lint_looks: "{{ ansible_play_batch | map('extract', hostvars, '_kubeadm_lint_look') | map(attribute='results', default=[]) | flatten }}"
_kubeadm_lint_others: >-
  {{ _kubeadm_lint_earlier.others | combine(dict(_kubeadm_lint_looks | map(attribute='_kubeadm_lint_other') | zip(_kubeadm_lint_looks))) }}
