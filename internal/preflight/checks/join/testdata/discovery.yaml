- case: the cluster answers
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- case: it does not
  config: *worker
  facts: &dropped {discovery: {fault: {step: finding, message: it does not answer, remedy: open the port}}}
  want: ["fail Discovery: open the port"]
- {case: an installer may start it, config: *worker, options: {stage: bare}, facts: *dropped, want: ["warn Discovery: does not answer"]}
- {case: it is yet to be made, config: *worker, options: {planned: {host: first}}, facts: *dropped, want: ["skip Discovery: until first has run its init"]}
- {case: no file, options: {role: worker}, facts: *dropped, want: ["skip Discovery: no valid JoinConfiguration"]}
- case: a token that the linter refuses is sent nowhere
  config: |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: wrong, unsafeSkipCAVerification: true}}
  facts: *dropped
  want: ["skip Discovery: no valid JoinConfiguration"]
- {case: kubeadm goes on where we do not, config: *worker, facts: {discovery: {fault: {step: finding, message: unverified, unsure: true}}}, want: ["warn Discovery: unverified"]}
- {case: a later step fails, config: *worker, facts: {discovery: {fault: {step: admission}}}, want: ["pass Discovery: answers"]}
