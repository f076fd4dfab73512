---
galaxy_info:
  author: The kubeadm-lint authors
  description: Check every host for kubeadm, and compare the hosts with each other
  license: Apache-2.0
  min_ansible_version: "2.16"
  platforms:
    - name: GenericLinux
dependencies: []
