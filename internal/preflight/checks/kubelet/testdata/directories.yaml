- {case: nothing yet, config: "kind: InitConfiguration\n"}
- {case: a file, config: "kind: InitConfiguration\n", files: {/var/log/pods: ""}, want: ["fail KubeletDirectories: /var/log/pods, and a file"]}
- case: read-only
  files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--root-dir=/data/kubelet}
  facts: {read-only: {/data/kubelet: true}}
  want: ["fail KubeletDirectories: /data/kubelet, which is on a read-only"]
- {case: a key alone, config: "kind: InitConfiguration\n", files: &key {/var/lib/kubelet/pki/kubelet.key: ""}, want: ["fail KubeletDirectories: one of them is missing"]}
- {case: empty files, config: "kind: InitConfiguration\n", files: {<<: *key, /var/lib/kubelet/pki/kubelet.crt: ""}, want: ["fail KubeletDirectories: damaged"]}
- {case: a join may request its certificate, options: {role: worker}, files: *key, want: [warn KubeletDirectories]}
- case: the certificate is requested
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    serverTLSBootstrap: true
  files: *key
