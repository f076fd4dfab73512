- {case: nothing yet, config: &init "kind: InitConfiguration\n"}
- {case: a file, config: *init, facts: &file {obstruction: {/var/log/pods: /var/log is a file}}, want: ["fail KubeletDirectories: /var/log/pods, and /var/log is a file"]}
- case: read-only
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--root-dir=/data/kubelet}
  facts: {obstruction: {/data/kubelet: /data is on a read-only file system}}
  want: ["fail KubeletDirectories: /data/kubelet, and /data is on a read-only"]
- {case: a join may log elsewhere, options: {role: worker}, facts: *file, want: [warn KubeletDirectories]}
- {case: a lock in no directory, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--lock-file=/run/lock/kubelet}, want: ["fail KubeletDirectories: lock-file /run/lock/kubelet"]}
- {case: a lock, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--lock-file=/run/lock/kubelet, /run/lock/: ""}}
- {case: a relative root, config: "kind: InitConfiguration\nnodeRegistration: {kubeletExtraArgs: [{name: root-dir, value: data/kubelet}]}\n", want: ["fail KubeletDirectories: is relative"]}
- case: another root does not move the device plugins
  config: "kind: InitConfiguration\nnodeRegistration: {kubeletExtraArgs: [{name: root-dir, value: /data/kubelet}]}\n"
  facts: {obstruction: {/var/lib/kubelet/device-plugins: /var/lib is on a read-only file system}}
  want: ["fail KubeletDirectories: the kubelet writes to /var/lib/kubelet/device-plugins"]
