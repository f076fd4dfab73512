- case: usable
- {case: a loopback server, files: {/etc/resolv.conf: "nameserver 127.0.0.53\n"}, want: ["warn ResolvConf: loopback"]}
- {case: resolved has no file, config: "kind: InitConfiguration\n", facts: {active: {systemd-resolved: true}}, want: ["fail ResolvConf: /run/systemd/resolve/resolv.conf does not exist"]}
- case: systemd removes the quotes of an argument
  config: |
    kind: InitConfiguration
    nodeRegistration: {kubeletExtraArgs: [{name: resolv-conf, value: "'/etc/resolv.conf'"}]}
  want: ["pass ResolvConf: /etc/resolv.conf names 192.0.2.53"]
