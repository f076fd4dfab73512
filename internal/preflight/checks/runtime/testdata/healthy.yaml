facts:
  runtime: {name: containerd, version: 2.1.4, socket: "unix:///run/containerd/containerd.sock", hasRuntimeConfig: true, tellsDriver: true, cgroupDriver: systemd}
  runtime-setup:
    handler: runc
    type: io.containerd.runc.v2
    programs: [{name: containerd-shim-runc-v2, path: /bin/containerd-shim-runc-v2, role: shim}, {name: runc, path: /sbin/runc, role: OCI runtime}]
    sandboxImage: registry.k8s.io/pause:3.10
    sandboxSetting: sandbox_image
    plugins: {confDir: /etc/cni/net.d, binDirs: [/opt/cni/bin], needsLoopback: true}
  runtime-program: {"*": ""}
  image: {"*": true}
  images: {"*": {error: kubeadm does not list them}}
  etcd-tag: {"*": 3.6.0-0}
