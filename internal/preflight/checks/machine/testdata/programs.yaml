- case: all there
- case: none on 1.30.6
  version: 1.30.6
  facts: {program: {"*": {error: missing}}}
  want: [fail FileExisting-crictl, fail FileExisting-conntrack, fail FileExisting-mount, fail FileExisting-ip, fail FileExisting-iptables, fail FileExisting-nsenter, warn FileExisting-ethtool, warn FileExisting-tc, warn FileExisting-touch]
- case: none on 1.37
  version: 1.37.3
  facts: {program: {"*": {error: missing}}}
  want: [fail FileExisting-mount, fail FileExisting-cp, fail FileExisting-losetup]
- case: none on 1.38
  version: 1.38.0
  facts: {program: {"*": {error: missing}}}
  want: [fail FileExisting-mount, fail FileExisting-cp, fail FileExisting-losetup, warn FileExisting-getent]
- {case: socat on 1.31.1, version: 1.31.1, facts: {program: {socat: {error: missing}}}, want: [warn FileExisting-socat]}
- {case: socat on 1.31.2, version: 1.31.2, facts: {program: {socat: {error: missing}}}}
- case: kubeadm is asked for its patch where that matters
  version: "1.31"
  facts: {program: {socat: {error: missing}}, kubeadm-version: v1.31.1}
  want: [warn FileExisting-socat]
- {case: crictl on 1.31, version: 1.31.4, facts: &dropped {program: {crictl: {error: missing}, conntrack: {error: missing}}}, want: [warn FileExisting-crictl, fail FileExisting-conntrack]}
- {case: crictl on 1.32, version: 1.32.0, facts: *dropped}
- {case: ip on 1.32, version: 1.32.3, facts: &replaced {program: {ip: {error: missing}, cp: {error: missing}}}, want: [fail FileExisting-ip]}
- {case: ip on 1.33, version: 1.33.0, facts: *replaced, want: [fail FileExisting-cp]}
