- {case: nothing yet, config: "kind: InitConfiguration\n"}
- {case: a file, config: "kind: InitConfiguration\n", files: {/var/log/pods: ""}, want: ["fail KubeletDirectories: /var/log/pods, and a file"]}
- case: read-only
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--root-dir=/data/kubelet}
  facts: {read-only: {/data/kubelet: true}}
  want: ["fail KubeletDirectories: /data/kubelet, which is on a read-only"]
- {case: a join may log elsewhere, options: {role: worker}, files: {/var/log/pods: ""}, want: [warn KubeletDirectories]}
