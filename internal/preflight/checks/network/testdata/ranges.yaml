- case: clear
- case: a member has its plugin's routes
  config: &pods |
    kind: ClusterConfiguration
    networking: {podSubnet: 10.244.0.0/16}
  files: {/etc/kubernetes/kubelet.conf: ""}
  facts:
    membership: {answer: 4, name: node1, kubeletRuns: true}
    network:
      addresses: [{prefix: 192.0.2.10/24, interface: eth0}, {prefix: 10.96.0.1/32, interface: kube-ipvs0}]
      routes: [{to: 0.0.0.0/0, interface: eth0}, {to: 10.244.1.0/24, interface: eth0}, {to: 0.0.0.0/1, interface: tun0}]
- case: a network of the host's
  config: *pods
  facts: {network: {routes: [{to: 10.0.0.0/8, interface: eth0}]}}
  want: ["warn RangeOverlap: the route to 10.0.0.0/8"]
- {case: the host's subnet, options: {assumed: {serviceSubnet: 192.0.2.0/24}}, want: [warn RangeOverlap]}
- case: the address of the kubernetes service
  facts: {network: {addresses: [{prefix: 10.96.0.1/24, interface: eth0}]}}
  want: ["fail RangeOverlap: also that of the kubernetes or DNS service"]
- case: what a reset leaves
  config: *pods
  facts:
    network:
      addresses: [{prefix: 192.0.2.10/24, interface: eth0}, {prefix: 10.244.0.1/24, interface: cni0}, {prefix: 10.96.0.1/32, interface: kube-ipvs0}]
      routes: [{to: 0.0.0.0/0, interface: eth0}, {to: 10.244.0.0/24, interface: cni0}, {to: 10.244.1.0/24, interface: eth0, hasGateway: true}, {to: 10.244.9.0/26}]
- case: a network behind a router is larger than a node's share
  config: *pods
  facts: {network: {routes: [{to: 10.244.0.0/20, interface: eth0, hasGateway: true}]}}
  want: [warn RangeOverlap]
