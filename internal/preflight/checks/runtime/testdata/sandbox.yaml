- {case: it is there, want: ["pass SandboxImage: has its"]}
- {case: it can be pulled, facts: {image: &absent {"*": false}, registry: {"*": null}}, want: ["pass SandboxImage: can pull"]}
- case: it cannot
  facts: {image: *absent, registry: {"*": {evidence: 3, reason: registry.k8s.io cannot be reached}}}
  want: ["fail SandboxImage: registry.k8s.io/pause:3.10"]
- {case: the kubelet's login does not serve it, facts: {image: *absent, registry: {"*": {evidence: 2}}}, want: ["fail SandboxImage: sandbox_image"]}
- {case: no evidence, facts: {image: *absent, registry: {"*": {evidence: 1}}}, want: ["warn SandboxImage: not clear"]}
- {case: the file is newer than the process, facts: {image: *absent, runtime-setup: {outdated: /etc/containerd/config.toml}}, want: ["warn SandboxImage: restart"]}
