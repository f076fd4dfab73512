- {case: the packages' unit, config: "kind: InitConfiguration\n", findings: []}
- {case: no drop-in, files: {/usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf: null}, want: ["fail KubeletCommand: no --kubeconfig", "fail KubeletCommand: no --config"]}
- case: no bootstrap kubeconfig on an init
  files: &alone {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironment=KUBELET_KUBECONFIG_ARGS=--kubeconfig=/etc/kubernetes/kubelet.conf\n"}
- {case: no bootstrap kubeconfig on a join, options: {role: worker}, files: *alone, want: ["fail KubeletCommand: --bootstrap-kubeconfig"]}
- {case: another kubeconfig, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--kubeconfig=/etc/k.conf}, want: ["fail KubeletCommand: but kubeadm uses"]}
- {case: a missing file, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--config /etc/k.yaml}, want: ["fail KubeletCommand: /etc/k.yaml"]}
- {case: a missing directory, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--config-dir=/etc/k.d}, want: ["fail KubeletCommand: /etc/k.d"]}
- {case: a script, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStart=\nExecStart=/bin/sh -c 'exec kubelet $A'\n"}, want: [skip KubeletCommand]}
- case: kubeadm's flags are not passed on
  config: |
    kind: InitConfiguration
    nodeRegistration: {kubeletExtraArgs: [{name: max-pods, value: "50"}]}
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironmentFile=\n"}
  want: ["warn KubeletCommand: are lost: max-pods"]
- case: a file of its own with another runtime and health port
  config: "kind: InitConfiguration\n"
  files:
    /etc/default/kubelet: KUBELET_EXTRA_ARGS=--config=/etc/k.yaml
    /etc/k.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\ncontainerRuntimeEndpoint: unix:///run/other.sock\nhealthzPort: 1\n"
  want: ["fail KubeletCommand: /run/other.sock", "fail KubeletCommand: at port 10248"]

# The flags are linted where they are written.
- case: a removed flag
  files: {/etc/default/kubelet: "# flags\nKUBELET_EXTRA_ARGS=\"--v=2 \\\n--container-runtime=remote\"\n"}
  findings: [unknown-flag /etc/default/kubelet:3]
- case: a flag in a drop-in
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironment=\"KUBELET_EXTRA_ARGS=--max-pods=x\"\n"}
  findings: [flag-syntax /etc/systemd/system/kubelet.service.d/20-site.conf:2]
- case: flags that are not in force
  files:
    /etc/sysconfig/kubelet: KUBELET_EXTRA_ARGS=--container-runtime=remote
    /var/lib/kubelet/kubeadm-flags.env: KUBELET_KUBEADM_ARGS=--network-plugin=cni
    /etc/default/kubelet: "KUBELET_EXTRA_ARGS=\nUNUSED=--allow-privileged\n"
    /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironment=KUBELET_EXTRA_ARGS=--allow-privileged\n"
  findings: []
- case: a flag that the document does not support
  config: "kind: InitConfiguration\n"
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--cpu-manager-policy=static}
  findings: [kubelet-resource-manager /etc/default/kubelet:1]
- case: a flag that the document supports
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {cpu: 500m}
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--cpu-manager-policy=static}
  findings: []
- case: the installed kubelet still has the flag
  version: 1.34.3
  files: &schedulable {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--register-schedulable=true}
  facts: &older {kubelet-version: Kubernetes v1.33.4}
  findings: [deprecated-flag /etc/default/kubelet:1]
- {case: an upgrade's target does not, version: 1.34.3, options: {operation: upgrade-node}, files: *schedulable, facts: *older, findings: [unknown-flag /etc/default/kubelet:1]}
- case: kubeadm's own flag for the pause image is nothing to act on
  version: 1.34.3
  options: {operation: upgrade-node}
  files: &pause {/var/lib/kubelet/kubeadm-flags.env: KUBELET_KUBEADM_ARGS="--pod-infra-container-image=pause"}
  findings: []
- case: kubeadm 1.34 keeps it, even when forced to a kubelet that refuses it
  version: 1.35.0
  options: {operation: upgrade-node, lint: {kubeadmVersion: 1.34.3}}
  files: *pause
  findings: [unknown-flag /var/lib/kubelet/kubeadm-flags.env:1]
- {case: an upgrade to 1.35 removes it, version: 1.35.0, options: {operation: upgrade-node}, files: *pause, findings: []}
- case: no image service
  config: &images "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nimageServiceEndpoint: unix:///run/stargz.sock\n"
  want: ["fail KubeletCommand: image service at /run/stargz.sock"]
- {case: an image service, config: *images, files: {/run/stargz.sock: ""}}
