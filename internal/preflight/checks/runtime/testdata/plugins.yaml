- {case: none yet, want: [skip NetworkPlugin]}
- case: whole
  files: {/etc/cni/net.d/10.conflist: &bridge '{"plugins": [{"type": "bridge", "ipam": {"type": "host-local"}}]}', /opt/cni/bin/bridge: "", /opt/cni/bin/host-local: "", /opt/cni/bin/loopback: ""}
  want: [pass NetworkPlugin]
- {case: no loopback, files: {/etc/cni/net.d/10.conflist: *bridge, /opt/cni/bin/bridge: ""}, want: ["warn NetworkPlugin: lacks host-local, loopback"]}
- {case: an empty file comes first, files: {/etc/cni/net.d/00.conf: "", /etc/cni/net.d/10.conflist: *bridge}, want: ["warn NetworkPlugin: 00.conf"]}
- case: Calico under Flannel
  options: {role: worker}
  files: {/etc/cni/net.d/10-calico.conf: &calico '{"type": "calico"}', /etc/cni/net.d/10-flannel.conf: '{"type": "flannel"}'}
  want: ["warn NetworkPlugin: and not that of flannel"]
- {case: an earlier cluster's, files: {/etc/cni/net.d/10-calico.conf: *calico}, want: ["warn NetworkPlugin: earlier cluster"]}
