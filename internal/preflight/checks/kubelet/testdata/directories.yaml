- {case: nothing yet, config: &init "kind: InitConfiguration\n"}
- {case: a file, config: *init, facts: &file {obstruction: {/var/log/pods: /var/log is a file}}, want: ["fail KubeletDirectories: /var/log/pods, and /var/log is a file"]}
- case: read-only
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--root-dir=/data/kubelet}
  facts: {obstruction: {/data/kubelet: /data is on a read-only file system}}
  want: ["fail KubeletDirectories: /data/kubelet, and /data is on a read-only"]
- {case: a join may log elsewhere, options: {role: worker}, facts: *file, want: [warn KubeletDirectories]}
- {case: a lock in no directory, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--lock-file=/run/lock/kubelet}, want: ["fail KubeletDirectories: lock-file /run/lock/kubelet"]}
- {case: a lock, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--lock-file=/run/lock/kubelet, /run/lock/: ""}}
