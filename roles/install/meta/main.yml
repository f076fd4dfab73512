---
galaxy_info:
  author: The kubeadm-lint authors
  description: Put kubeadm-lint on a node, for validate and for modules that run in one call
  license: Apache-2.0
  min_ansible_version: "2.16"
  platforms:
    - name: GenericLinux
dependencies: []
