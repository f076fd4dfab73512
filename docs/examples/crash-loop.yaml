---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: v1.34.3
apiServer:
  extraArgs:
    - name: feature-gates
      value: AppArmor=true
controllerManager:
  extraArgs:
    - name: cluster-signing-duration
      value: 365d
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
systemReserved:
  memory: 512MB
