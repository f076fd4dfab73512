- case: usable
- {case: a loopback server, files: {/etc/resolv.conf: "nameserver 127.0.0.53\n"}, want: ["warn ResolvConf: loopback"]}
- {case: resolved has no file, config: "kind: InitConfiguration\n", facts: {active: {systemd-resolved: true}}, want: ["fail ResolvConf: /run/systemd/resolve/resolv.conf does not exist"]}
- case: systemd removes the quotes of an argument
  config: |
    kind: InitConfiguration
    nodeRegistration: {kubeletExtraArgs: [{name: resolv-conf, value: "'/etc/resolv.conf'"}]}
  want: ["pass ResolvConf: /etc/resolv.conf names 192.0.2.53"]
- {case: CoreDNS would loop, config: "kind: InitConfiguration\n", files: &local {/etc/resolv.conf: "nameserver 127.0.0.1\n"}, want: ["fail ResolvConf: CoreDNS"]}
- {case: an installer brings its own, config: "kind: InitConfiguration\nskipPhases: [addon/coredns]\n", files: *local, want: [warn ResolvConf]}
- {case: it has another server, config: "kind: InitConfiguration\n", files: {/etc/resolv.conf: "nameserver 192.0.2.53\nnameserver 127.0.0.1\n"}, want: [warn ResolvConf]}
- {case: the cluster's own DNS, config: "kind: InitConfiguration\n", files: {/etc/resolv.conf: "nameserver 10.96.0.10\n"}, want: ["fail ResolvConf: only the cluster's own DNS"]}
- {case: node-local DNS, options: {role: worker}, files: {/etc/resolv.conf: "nameserver 169.254.25.10\n"}, want: ["warn ResolvConf: only the cluster's own DNS"]}
- case: the unit makes the file
  config: &made "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nresolvConf: /run/pods.conf\n"
  files: {/usr/bin/ln: "", /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/usr/bin/ln -sf /etc/resolv.conf /run/pods.conf\n"}
- case: a script may make it
  config: *made
  files: {/opt/prepare: "", /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}
  want: ["warn ResolvConf: unless an ExecStartPre"]
- {case: no server on an init, config: "kind: InitConfiguration\n", files: {/etc/resolv.conf: "search example\n"}, want: ["fail ResolvConf: CoreDNS exits"]}
- {case: a server that a template left out, config: "kind: KubeletConfiguration\nresolvConf: /etc/resolv.conf\n---\nkind: InitConfiguration\n", files: {/etc/resolv.conf: "nameserver 192.0.2.1\r\nnameserver \r\n"}, want: ["fail ResolvConf: with no address"]}
