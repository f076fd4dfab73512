---
apiVersion: kubeadm.k8s.io/v1beta3
kind: ClusterConfiguration
scheduler:
  extraArgs:
    # Prometheus scrapes it.
    bind-address: 0.0.0.0
