# internal/drift has the cases of the static pods.
- case: kubeadm's own file
  options: &worker {operation: upgrade-node}
  files:
    /var/lib/kubelet/config.yaml: |
      cgroupDriver: systemd
      clusterDNS: [10.96.0.10]
      resolvConf: /run/systemd/resolve/resolv.conf
      syncFrequency: 0s
  want: ["pass HandEdits"]
- case: an edit of the kubelet's file
  options: *worker
  files: &edited {/var/lib/kubelet/config.yaml: "maxPods: 200\n"}
  want: ["warn HandEdits: will erase maxPods: 200 (kubeadm will write 110) from /var/lib/kubelet/config.yaml", "warn HandEdits: kubelet-config"]
- case: a patch keeps it
  options: {operation: upgrade-node, patchesDir: /patches}
  files: {<<: *edited, /patches/kubeletconfiguration.yaml: "maxPods: 200\n"}
- case: encryption
  options: {operation: upgrade-apply}
  files: &encrypted
    /etc/kubernetes/manifests/kube-apiserver.yaml: |
      spec: {containers: [{name: kube-apiserver, command: [kube-apiserver, --encryption-provider-config=/etc/kubernetes/pki/keys.yaml]}]}
  want:
  - "fail HandEdits: would erase --encryption-provider-config='/etc/kubernetes/pki/keys.yaml' from /etc/kubernetes/manifests/kube-apiserver.yaml"
  - "fail HandEdits: apiServer.extraArgs"
  - "fail HandEdits: will put --advertise-address, "
- {case: the phase is skipped, config: "kind: UpgradeConfiguration\napply: {skipPhases: [control-plane]}\n", files: *encrypted}
- case: kubeadm leaves a newer etcd as it is
  options: {operation: upgrade-apply}
  files: {/etc/kubernetes/manifests/etcd.yaml: "spec: {containers: [{name: etcd, image: 'etcd:v3.9.0', command: [etcd, --wal-dir=/wal]}]}"}
- case: kubespray writes the manifests once more
  options: {operation: upgrade-apply, kubeletConfig: /etc/kubernetes/kubelet-config.yaml}
  files: {<<: *encrypted, /etc/kubernetes/kubelet-config.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"}
  want: ["warn HandEdits: would erase --encryption-provider-config"]
- case: from its own file
  options: {operation: upgrade-apply, kubeletConfig: /etc/kubernetes/kubelet-config.yaml}
  config: "kind: ClusterConfiguration\nscheduler: {extraArgs: [{name: v, value: '2'}]}\n"
  files:
    /etc/kubernetes/kubelet-config.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
    /etc/kubernetes/manifests/kube-scheduler.yaml: "spec: {containers: [{name: kube-scheduler, command: [kube-scheduler, --v=2, --profiling=false]}]}"
  want: ["warn HandEdits: will erase --profiling='false' from"]
