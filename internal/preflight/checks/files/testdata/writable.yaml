- {case: sound, config: &init "kind: InitConfiguration\n", want: [pass WritableDirectories]}
- {case: etcd's disk, config: *init, facts: {obstruction: {/var/lib/etcd: it is read-only}}, want: ["fail WritableDirectories: etcd writes to /var/lib/etcd"]}
- {case: a worker has no etcd, options: {role: worker}, facts: {obstruction: {/var/lib/etcd: it is read-only}}}
- case: a read-only /usr
  version: 1.35.1
  config: *init
  facts: &usr {obstruction: {/usr/libexec/kubernetes/kubelet-plugins/volume/exec: it is read-only}}
  want: ["fail WritableDirectories: flex-volume-plugin-dir"]
- {case: which has the directory, version: 1.35.1, config: *init, facts: *usr, files: {/usr/libexec/kubernetes/kubelet-plugins/volume/exec/: ""}}
- case: a file without its directory
  config: "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: a, hostPath: /log/audit, mountPath: /a, pathType: FileOrCreate}]}\n"
  want: ["fail WritableDirectories: not its directory"]
- case: a directory that is a file
  config: "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: a, hostPath: /log, mountPath: /a, pathType: DirectoryOrCreate}]}\n"
  files: {/log: ""}
  want: ["fail WritableDirectories: which is a file"]
- {case: the lock of iptables is a directory, config: *init, files: {/run/xtables.lock/: ""}, want: ["fail WritableDirectories: rmdir /run/xtables.lock"]}
- {case: a cluster may have no kube-proxy, options: {role: worker}, files: {/run/xtables.lock/: ""}, want: [warn WritableDirectories]}
- {case: a directory in the place of the kubelet's file, files: {/var/lib/kubelet/config.yaml/: ""}, want: ["fail WritableDirectories: run rmdir /var/lib/kubelet/config.yaml"]}
- case: no modules on a read-only system
  config: "kind: InitConfiguration\n"
  facts: {obstruction: &modules {/lib/modules: /usr/lib is on a read-only file system}}
  want: ["fail WritableDirectories: kube-proxy's pod mounts /lib/modules"]
- {case: modules on one, config: "kind: InitConfiguration\n", files: {/lib/modules/: ""}, facts: {obstruction: *modules}, want: [pass WritableDirectories]}
