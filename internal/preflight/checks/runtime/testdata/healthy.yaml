facts:
  runtime: {name: containerd, version: 2.1.4, socket: "unix:///run/containerd/containerd.sock", hasRuntimeConfig: true, tellsDriver: true, cgroupDriver: systemd}
