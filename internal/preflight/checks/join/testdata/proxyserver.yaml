- case: kube-proxy uses the endpoint
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- {case: it uses loopback, config: *worker, facts: {discovery: &local {proxyServer: "https://127.0.0.1:6443"}}, want: ["fail KubeProxyServer: no Service will work"]}
- {case: where a proxy listens, config: *worker, facts: {discovery: *local, port: {":6443": {error: in use}}}}
- {case: or a static pod may, config: *worker, facts: {discovery: *local}, files: {/etc/kubernetes/manifests/nginx-proxy.yml: ""}}
- case: or the host's own API server
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
  facts: {discovery: *local}
- {case: a directory among the manifests is no pod, config: *worker, facts: {discovery: *local}, files: {/etc/kubernetes/manifests/old/nginx-proxy.yml: ""}, want: [fail KubeProxyServer]}
