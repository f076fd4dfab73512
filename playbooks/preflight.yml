---
- name: Check the hosts for kubeadm
  # kubespray's inventory may also list hosts that are no part of the cluster, such as a bastion.
  hosts: "{{ ['kube_control_plane', 'kube_node', 'etcd'] | select('in', groups) | list if groups.kube_node is defined else 'all' }}"
  become: true
  gather_facts: false
  roles:
    - kubeadm_lint.core.preflight
