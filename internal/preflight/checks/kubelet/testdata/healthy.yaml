files:
  /etc/resolv.conf: "nameserver 192.0.2.53\n"
  /proc/swaps: "Filename Type Size Used Priority\n"
  /proc/sys/vm/overcommit_memory: "0"
  /proc/sys/kernel/panic: "0"
  /sys/devices/system/cpu/online: "0-3\n"
  /run/systemd/system/: ""
  /usr/bin/kubelet: ""
  /usr/lib/systemd/system/kubelet.service: |
    [Service]
    ExecStart=/usr/bin/kubelet
  /usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf: |
    [Service]
    Environment="KUBELET_KUBECONFIG_ARGS=--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf --kubeconfig=/etc/kubernetes/kubelet.conf"
    Environment="KUBELET_CONFIG_ARGS=--config=/var/lib/kubelet/config.yaml"
    EnvironmentFile=-/var/lib/kubelet/kubeadm-flags.env
    EnvironmentFile=-/etc/default/kubelet
    ExecStart=
    ExecStart=/usr/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS $KUBELET_EXTRA_ARGS
facts:
  read-only: {"*": false}
  opens: {/dev/kmsg: true}
  destination: {"*": ""}
  kubelet-version: Kubernetes v$VERSION
  kubelet-enabled: true
