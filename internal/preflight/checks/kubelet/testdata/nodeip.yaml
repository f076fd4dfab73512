- case: by the default route
- {case: the host's, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--node-ip=192.0.2.10}}
- {case: only a family, files: {/etc/default/kubelet: "KUBELET_EXTRA_ARGS=--node-ip=::"}}
- {case: the second of two, files: &foreign {/etc/default/kubelet: "KUBELET_EXTRA_ARGS=--node-ip=192.0.2.10,2001:db8::9"}, want: ["fail NodeIP: 2001:db8::9 is not on this host"]}
- {case: on a bare host, options: {stage: bare}, files: *foreign, want: [warn NodeIP]}
- {case: by its name, config: "kind: InitConfiguration\n", facts: {network: {routes: []}}}
- {case: by nothing, config: "kind: InitConfiguration\n", facts: {network: {routes: []}, lookup: {node1: [127.0.1.1]}}, want: ["fail NodeIP: finds no address"]}
- case: the kubelet listens on loopback alone
  config: "kind: InitConfiguration\n---\nkind: ClusterConfiguration\n---\nkind: KubeletConfiguration\naddress: 127.0.0.1\n"
  want: ["fail NodeIP: address is 127.0.0.1"]
- {case: a cluster that is not known may have a tunnel, options: {role: worker}, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--address=127.0.0.1}, want: [warn NodeIP]}
