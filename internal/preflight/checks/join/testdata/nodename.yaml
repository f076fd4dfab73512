- case: the name is free
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- {case: a Ready node has it, config: *worker, facts: &taken {node: {node1: ready}}, want: ["fail NodeNameTaken: Ready node named node1"]}
- {case: an installer may rename the host, config: *worker, options: {stage: bare}, facts: *taken, want: ["warn NodeNameTaken: Ready node"]}
- {case: a dead node has it, config: *worker, facts: {node: {node1: not ready}}, want: ["warn NodeNameTaken: will take its place"]}
- {case: the token may not look, config: *worker, facts: {node: {node1: forbidden}}, want: ["fail NodeNameTaken: kubeadm:get-nodes"]}
