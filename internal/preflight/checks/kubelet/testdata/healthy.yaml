files:
  /etc/resolv.conf: "nameserver 192.0.2.53\n"
  /proc/swaps: "Filename Type Size Used Priority\n"
facts:
  kubelet-version: Kubernetes v$VERSION
  kubelet-enabled: true
