---
kubeadm_lint_operation: auto
kubeadm_lint_stage: ready
# Without quotes, YAML reads 1.30 as the number 1.3.
kubeadm_lint_kubernetes_version: "{{ '%.2f' | format(kube_version) if kube_version | default('') is float else kube_version | default('') }}"
kubeadm_lint_config: ""
kubeadm_lint_kubelet_config: ""
kubeadm_lint_ignore_rules: []
kubeadm_lint_pull_images: false
kubeadm_lint_etcd_latency: false
kubeadm_lint_timeout: 10
kubeadm_lint_control_plane_group: kube_control_plane
kubeadm_lint_fleet: []
kubeadm_lint_report_file: ""
kubeadm_lint_report_only: false
kubeadm_lint_network: true
kubeadm_lint_extra_ports: []
kubeadm_lint_options: {}
