- case: no swap
- case: swap with the defaults
  config: "kind: InitConfiguration\n"
  files: &swap {/proc/swaps: "Filename\n/swap.img file\n"}
  want: ["fail FailSwapOn: the kubelet does not start"]
- case: swap is allowed
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    failSwapOn: false
  files: *swap
- case: the settings are unknown
  options: {role: worker}
  files: *swap
  want: ["warn FailSwapOn: real settings are unknown"]
- case: the unit's flag counts more than kubeadm's
  config: |
    kind: InitConfiguration
    nodeRegistration: {kubeletExtraArgs: [{name: fail-swap-on, value: "true"}]}
  files: {<<: *swap, /etc/default/kubelet: KUBELET_EXTRA_ARGS=--fail-swap-on=false}
- case: a drop-in of the kubelet's allows swap
  config: "kind: InitConfiguration\n"
  files:
    <<: *swap
    /etc/default/kubelet: KUBELET_EXTRA_ARGS=--config-dir=/etc/k.d
    /etc/k.d/10.conf: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfailSwapOn: false\n"
- case: a directory of certificates named ssl changes nothing
  config: "kind: ClusterConfiguration\ncertificatesDir: /etc/kubernetes/ssl\n"
  files: *swap
  want: [fail FailSwapOn]
- {case: the unit turns swap off, config: "kind: InitConfiguration\n", files: {<<: *swap, /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/sbin/swapoff -a\n"}}
- {case: the unit runs a script, config: "kind: InitConfiguration\n", files: {<<: *swap, /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}, want: [warn FailSwapOn]}
