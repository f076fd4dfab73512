---
# Ansible passes a play that matches no host. With localhost, this one always has one to fail on.
- name: See that there are hosts to check
  hosts: all:localhost
  gather_facts: false
  strategy: linear
  vars:
    # kubespray's inventory may also list hosts that are no part of the cluster, such as a bastion.
    cluster_groups: &cluster_groups >-
      {{ [kubeadm_lint_control_plane_group | default('kube_control_plane'), 'kube_node', 'etcd'] | select('in', groups) | join(',')
      if 'kube_node' in groups else 'all' }}
  tasks:
    - name: Fail if there is none # noqa: run-once[task]
      kubeadm_lint.core.preflight_step:
        step: require
        dest: "{{ kubeadm_lint_report_file | default('') }}"
        settings:
          batch: "{{ query('ansible.builtin.inventory_hostnames', cluster_groups) | intersect(ansible_play_hosts_all) }}"
      run_once: true

- name: Check the hosts for kubeadm
  hosts: *cluster_groups
  become: true
  gather_facts: false
  strategy: linear
  roles:
    - kubeadm_lint.core.preflight
