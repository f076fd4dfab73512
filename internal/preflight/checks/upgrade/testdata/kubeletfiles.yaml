- {case: no file to back up, version: 1.33.4, options: &worker {operation: upgrade-node}, want: ["fail KubeletFiles: cannot back up"]}
- {case: the phase is skipped, version: 1.34.3, config: "kind: UpgradeConfiguration\nnode: {skipPhases: [kubelet-config]}\n"}
- {case: 1.33 leaves the flags alone, version: 1.33.4, options: *worker, files: &document {/var/lib/kubelet/config.yaml: "{}"}, want: ["pass KubeletFiles"]}
- {case: 1.34 moves the socket out of them, version: 1.34.3, options: *worker, files: *document, want: ["fail KubeletFiles: cannot read them"]}
- case: unless that is done
  version: 1.34.3
  options: *worker
  files: &moved {<<: *document, /var/lib/kubelet/instance-config.yaml: ""}
- {case: 1.35 always edits them, version: 1.35.2, options: *worker, files: *moved, want: ["fail KubeletFiles: cannot read them"]}
- {case: 1.36 does not, options: *worker, files: *moved}
- {case: 1.36 still moves the socket, options: *worker, files: *document, want: ["fail KubeletFiles: cannot read them"]}
- {case: 1.37 does not, version: 1.37.0, options: *worker, files: *document}
- case: a comment
  version: 1.34.3
  options: *worker
  files: {<<: *document, /var/lib/kubelet/kubeadm-flags.env: "# Ansible managed\nKUBELET_KUBEADM_ARGS=--v=2\n"}
  want: ["fail KubeletFiles: has to begin with KUBELET_KUBEADM_ARGS="]
- case: no flag
  version: 1.34.3
  options: *worker
  files: &empty {<<: *document, /var/lib/kubelet/kubeadm-flags.env: "KUBELET_KUBEADM_ARGS=\"\"\n"}
  want: ["fail KubeletFiles: has no flag"]
- {case: which 1.35 takes, version: 1.35.2, options: *worker, files: *empty}
