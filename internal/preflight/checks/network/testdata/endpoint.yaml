- {case: resolves, options: &named {assumed: {controlPlaneEndpoint: "api.example:6443"}}}
- {case: unknown, options: *named, facts: {lookup: &unknown {api.example: {error: no such host}}}, want: ["fail ControlPlaneEndpoint: api.example does not resolve"]}
- {case: behind a proxy, options: *named, facts: {lookup: *unknown, proxy: {api.example: "proxy:3128"}}, want: [warn ControlPlaneEndpoint]}
- case: this host at another port
  options: &own {assumed: {controlPlaneEndpoint: "node1:8443"}}
  want: ["fail ControlPlaneEndpoint: nothing listens on port 8443"]
- {case: a proxy listens there, options: *own, facts: {port: {"192.0.2.10:8443": {error: in use}}}}
- {case: a static pod may be the proxy, options: *own, files: {/etc/kubernetes/manifests/haproxy.yaml: ""}, want: [warn ControlPlaneEndpoint]}
- {case: the name has other hosts too, options: *own, facts: {lookup: {node1: [192.0.2.10, 192.0.2.11]}}}
- {case: loopback, options: {assumed: {controlPlaneEndpoint: "127.0.0.1:8443"}}, want: [fail ControlPlaneEndpoint]}
- {case: the hidden file of the kubelet's package is no static pod, options: *own, files: {/etc/kubernetes/manifests/.kubelet-keep: ""}, want: [fail ControlPlaneEndpoint]}
- {case: nor is a file in a directory below, options: *own, files: {/etc/kubernetes/manifests/old/haproxy.yaml: ""}, want: [fail ControlPlaneEndpoint]}
- {case: the host's name leads to a neighbour, options: &self {assumed: {controlPlaneEndpoint: "node1:6443"}}, facts: {lookup: {node1: [192.0.2.99]}}, want: ["fail ControlPlaneEndpoint: resolves to 192.0.2.99"]}
- {case: it leads to an address that may be translated, options: *self, facts: {lookup: {node1: [203.0.113.7]}}}
- {case: it leads to loopback as on Debian, options: *self, facts: {lookup: {node1: [127.0.1.1]}}}
