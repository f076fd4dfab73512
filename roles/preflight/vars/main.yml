---
# The options of the preflight module. They are worked out for the host that is checked, also if that is outside the batch.
# An empty one is left out.
_kubeadm_lint_options: "{{ _kubeadm_lint_usual_options | combine(kubeadm_lint_options) }}"
_kubeadm_lint_usual_options:
  kubeadm_ignore_preflight_errors: "{{ kubeadm_ignore_preflight_errors | default([]) }}"
  operation: "{{ kubeadm_lint_operation }}"
  stage: "{{ kubeadm_lint_stage }}"
  kubernetes_version: "{{ kubeadm_lint_kubernetes_version }}"
  config: "{{ kubeadm_lint_config }}"
  kubelet_config: "{{ kubeadm_lint_kubelet_config }}"
  config_dir: "{{ kube_config_dir | default('/etc/kubernetes') }}"
  ignore_rules: "{{ kubeadm_lint_ignore_rules }}"
  pull_images: "{{ kubeadm_lint_pull_images }}"
  etcd_latency: "{{ kubeadm_lint_etcd_latency }}"
  timeout: "{{ kubeadm_lint_timeout }}"
  # kubespray's variables stand in for the files that it has yet to render.
  node_name: "{{ kube_override_hostname | default('') }}"
  cri_socket: "{{ cri_socket | default('') }}"
  advertise_address: "{{ ip | default('') if _kubeadm_lint_ipv4 | bool else ip6 | default('') }}"
  access_address: "{{ access_ip | default('') if _kubeadm_lint_ipv4 | bool else access_ip6 | default('') }}"
  bind_port: "{{ kube_apiserver_port | default('') }}"
  control_plane_endpoint: >-
    {{ apiserver_loadbalancer_domain_name ~ ':' ~ loadbalancer_apiserver.port | default(kube_apiserver_port | default(6443))
    if loadbalancer_apiserver is defined and apiserver_loadbalancer_domain_name is defined else '' }}
  pod_subnet: "{{ _kubeadm_lint_pods | select | join(',') }}"
  service_subnet: "{{ _kubeadm_lint_services | select | join(',') }}"
  node_mask_size: "{{ '' if kube_network_plugin | default('') == 'calico' else kube_network_node_prefix | default('') }}"
  proxy_mode: "{{ '' if kube_proxy_remove | default(false) | bool else kube_proxy_mode | default('') }}"
  etcd: "{{ 'external' if _kubeadm_lint_host_etcd | bool else 'local' if etcd_deployment_type is defined else '' }}"
  etcd_data_dir: "{{ etcd_data_dir | default('/var/lib/etcd') if 'etcd' in group_names else '' }}"

_kubeadm_lint_host_etcd: "{{ etcd_deployment_type | default('host' if 'etcd' in groups else 'kubeadm') != 'kubeadm' }}"
_kubeadm_lint_ipv4: "{{ ipv4_stack | default(true) | bool }}"
_kubeadm_lint_ipv6: "{{ ipv6_stack | default(enable_dual_stack_networks | default(false)) | bool }}"
_kubeadm_lint_pods:
  - "{{ kube_pods_subnet | default('') if _kubeadm_lint_ipv4 | bool else '' }}"
  - "{{ kube_pods_subnet_ipv6 | default('') if _kubeadm_lint_ipv6 | bool else '' }}"
_kubeadm_lint_services:
  - "{{ kube_service_addresses | default('') if _kubeadm_lint_ipv4 | bool else '' }}"
  - "{{ kube_service_addresses_ipv6 | default('') if _kubeadm_lint_ipv6 | bool else '' }}"

# kubespray's variables that decide which ports its network plugin uses, and whether a virtual address is to come.
_kubeadm_lint_network_variables:
  - kube_network_plugin
  - calico_network_backend
  - calico_ipip_mode
  - calico_vxlan_mode
  - calico_vxlan_port
  - calico_wireguard_enabled
  - peer_with_router
  - peer_with_calico_rr
  - flannel_backend_type
  - flannel_vxlan_port
  - cilium_tunnel_mode
  - cilium_encryption_enabled
  - cilium_encryption_type
  - kube_ovn_network_type
  - kube_ovn_tunnel_type
  - kube_vip_enabled

# The hosts that a task is for: its own, and its share of those outside the batch.
_kubeadm_lint_hosts: "{{ [inventory_hostname] + _kubeadm_lint_visits.others[inventory_hostname] | default([]) }}"
