- case: the packages' unit
- {case: absent, files: {/usr/lib/systemd/system/kubelet.service: null}, want: ["fail KubeletUnit: no unit kubelet.service"]}
- {case: absent on a bare host, options: {stage: bare}, files: {/usr/lib/systemd/system/kubelet.service: null}, want: [skip KubeletUnit]}
- {case: no systemd, files: {/usr/lib/systemd/system/kubelet.service: null, /run/systemd/system/: null}, want: [skip KubeletUnit]}
- {case: masked, files: {/etc/systemd/system/kubelet.service: ""}, want: ["fail KubeletUnit: systemctl unmask"]}
- case: a second ExecStart
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStart=/usr/bin/kubelet --v=2\n"}
  want: ["fail KubeletUnit: second ExecStart at /etc/systemd/system/kubelet.service.d/20-site.conf:2"]
- {case: a needed file, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironmentFile=/etc/proxy.env\n"}, want: ["fail KubeletUnit: /etc/proxy.env"]}
- {case: kubeadm writes a needed file, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironmentFile=/var/lib/kubelet/kubeadm-flags.env\n"}}
- {case: the program is elsewhere, files: {/usr/bin/kubelet: null}, want: ["fail KubeletUnit: /usr/bin/kubelet, which does not exist"]}
- {case: the program is not executable, facts: {path: {/usr/bin/kubelet: {mode: 420}}}, want: ["fail KubeletUnit: chmod +x"]}
- case: a member's kubelet still runs
  files: {/etc/kubernetes/kubelet.conf: "", /usr/bin/kubelet: null}
  facts: {membership: {answer: 4, name: node1, kubeletRuns: true}}
  want: [warn KubeletUnit]
- {case: a unit that is gone, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Unit]\nRequires=docker.service\n"}, want: ["fail KubeletUnit: systemd refuses the kubelet's unit: it requires docker.service"]}
- {case: another user, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nUser=kube\n"}, want: ["fail KubeletUnit: needs root"]}
- {case: a condition, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Unit]\nConditionPathExists=/etc/ready\n"}, want: ["fail KubeletUnit: only if /etc/ready exists"]}
- {case: a condition that kubeadm meets, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Unit]\nConditionPathExists=/var/lib/kubelet/config.yaml\n"}}
- {case: a missing script, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}, want: ["fail KubeletUnit: /opt/prepare, which does not exist"]}
- {case: a script that may fail, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=-/opt/prepare\n"}}
- case: a second kubelet
  facts:
    program: {kubelet: /usr/local/bin/kubelet}
    destination: {/usr/bin/kubelet: /usr/bin/kubelet, /usr/local/bin/kubelet: /usr/local/bin/kubelet}
    kubelet-version-at: {/usr/bin/kubelet: Kubernetes v1.29.0}
  want: ["warn KubeletUnit: which is 'Kubernetes v1.29.0'"]
- case: a hardened unit
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nPrivateTmp=yes\nNoNewPrivileges=yes\n"}
  want: ["fail KubeletUnit: PrivateTmp=yes (/etc/systemd/system/kubelet.service.d/20-site.conf:2)"]
- case: hardening that a later drop-in takes back
  files:
    /etc/systemd/system/service.d/10-all.conf: "[Service]\nProtectSystem=strict\nReadWritePaths=/var\nMountFlags=shared\n"
    /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nProtectSystem=No\nReadWritePaths=\n"
- case: a command that is exempt from it
  files: {/etc/systemd/system/kubelet.service.d/05-site.conf: "[Service]\nProtectHome=yes\n", /usr/lib/systemd/system/kubelet.service.d/10-kubeadm.conf: "[Service]\nExecStart=\nExecStart=+/usr/bin/kubelet --config=/var/lib/kubelet/config.yaml --kubeconfig=/etc/kubernetes/kubelet.conf\n"}
- {case: no working directory, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nWorkingDirectory=/opt/kubelet\n"}, want: ["fail KubeletUnit: /opt/kubelet for its WorkingDirectory"]}
- {case: one that kubeadm makes, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nWorkingDirectory=/var/lib/kubelet\n"}}
- {case: one that may be missing, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nWorkingDirectory=-/opt/kubelet\n"}}
- {case: one that systemd makes, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nWorkingDirectory=/run/kubelet\nRuntimeDirectory=kubelet\n"}}
- {case: no directory for the log, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nStandardError=append:/var/log/k8s/kubelet.log\n"}, want: ["fail KubeletUnit: /var/log/k8s for its StandardError"]}
- case: kubespray renews a member's unit
  options: {fresh: {/etc/kubernetes/kubelet.env: ""}}
  files: {/etc/kubernetes/kubelet.conf: ""}
  facts: {membership: {answer: 4, name: node1, kubeletRuns: true}}
  want: [skip KubeletUnit]
- {case: no right to mount, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nCapabilityBoundingSet=CAP_NET_ADMIN\n"}, want: ["fail KubeletUnit: CapabilityBoundingSet= (/etc/systemd/system/kubelet.service.d/20-site.conf:2) keeps the kubelet from mounting"]}
- {case: a second line gives it, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nCapabilityBoundingSet=CAP_NET_ADMIN\nCapabilityBoundingSet=cap_sys_admin\n"}}
- {case: or gives all back, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nCapabilityBoundingSet=CAP_NET_ADMIN\nCapabilityBoundingSet=~\n"}}
- {case: other rights are denied, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nCapabilityBoundingSet=~CAP_SYS_TIME\nSystemCallFilter=~@reboot @swap\nRestrictAddressFamilies=~AF_PACKET\n"}}
- {case: the usual filter of calls, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nSystemCallFilter=@system-service\n"}, want: ["fail KubeletUnit: SystemCallFilter="]}
- {case: with mounting, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nSystemCallFilter=@system-service @mount\nSystemCallFilter=~@clock\n"}}
- {case: which a later line denies, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nSystemCallFilter=@system-service @mount\nSystemCallFilter=~mount:EPERM\n"}, want: ["fail KubeletUnit: 20-site.conf:3"]}
- {case: a filter that is cleared, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nSystemCallFilter=@system-service\nSystemCallFilter=\n"}}
- {case: no IP sockets, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nRestrictAddressFamilies=AF_UNIX\n"}, want: ["fail KubeletUnit: from listening"]}
- {case: no local sockets, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nRestrictAddressFamilies=AF_INET AF_INET6\n"}, want: ["fail KubeletUnit: runtime's socket"]}
- {case: a network of its own, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nPrivateNetwork=yes\n"}, want: ["fail KubeletUnit: cuts the kubelet off"]}
- {case: a limit with no unit, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nMemoryMax=512\n"}, want: ["fail KubeletUnit: counts bytes"]}
- {case: a limit with one, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nMemoryMax=512M\n"}}
- {case: a limit in percent, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nMemoryMax=5%\n"}}
- {case: a service that ends and is restarted, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nType=oneshot\nRestart=always\n"}, want: ["fail KubeletUnit: Type=oneshot"]}
- {case: a PATH that is meant to grow, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironment=PATH=$PATH:/opt/bin\n", /usr/bin/mount: ""}, want: ["fail KubeletUnit: does not lead to the program mount"]}
- {case: a whole PATH, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironment=PATH=/opt/bin:/usr/bin\n", /usr/bin/mount: ""}}
