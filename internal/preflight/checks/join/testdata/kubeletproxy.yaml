- case: no proxy
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- case: a proxy that does not lead there
  config: *worker
  files: {/etc/default/kubelet: "https_proxy=http://proxy.example:3128\n"}
  facts: {through-proxy: "cannot be asked: Forbidden"}
  want: ["fail KubeletProxy: proxy.example:3128, through which the API server at api.example:6443 cannot be asked"]
- {case: one that does, config: *worker, files: {/etc/default/kubelet: "HTTPS_PROXY=proxy.example:3128\n"}, facts: {through-proxy: ""}, want: ["pass KubeletProxy: answers through"]}
- {case: an exception, config: *worker, files: {/etc/default/kubelet: "HTTPS_PROXY=proxy.example:3128\nNO_PROXY=.example\n"}, want: ["pass KubeletProxy: directly"]}
- {case: a password, config: *worker, files: {/etc/default/kubelet: "HTTPS_PROXY=http://me:secret@proxy.example:3128\n"}, want: ["warn KubeletProxy: the proxy proxy.example:3128, which is not tried"]}
