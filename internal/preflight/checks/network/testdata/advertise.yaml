- case: chosen
- case: another host's on a join
  config: |
    kind: JoinConfiguration
    controlPlane: {certificateKey: a, localAPIEndpoint: {advertiseAddress: 192.0.2.11}}
  want: ["warn AdvertiseAddress: is not on this host"]
- {case: no route and no file, facts: &unrouted {network: {routes: []}}, want: ["warn AdvertiseAddress: no default route"]}
- {case: no route to choose by, config: "kind: InitConfiguration\n", facts: *unrouted, want: ["fail AdvertiseAddress: no default route"]}
- case: no route but an address
  config: |
    kind: InitConfiguration
    localAPIEndpoint: {advertiseAddress: 192.0.2.10}
  facts: *unrouted
- case: the first default route that has an address
  facts:
    network:
      addresses: [{prefix: 192.0.2.10/24, interface: eth0}, {prefix: 198.51.100.1/24, interface: eth1}, {prefix: 169.254.0.1/16, interface: eth2}]
      routes: [{to: 0.0.0.0/0, interface: eth2}, {to: 0.0.0.0/0, interface: eth1}, {to: 0.0.0.0/0, interface: eth0}]
  want: ["pass AdvertiseAddress: 198.51.100.1"]
- case: an address on lo behind an unnumbered link
  facts: &routed {network: {addresses: [{prefix: 127.0.0.1/8, interface: lo}, {prefix: 198.51.100.7/32, interface: lo}]}}
  want: ["pass AdvertiseAddress: 198.51.100.7"]
- {case: loopback asks for it, options: &loopback {assumed: {advertiseAddress: 127.0.0.1}}, facts: *routed, want: ["pass AdvertiseAddress: 198.51.100.7"]}
- {case: loopback has none, options: *loopback, want: ["fail AdvertiseAddress: loopback interface"]}
- case: "the address :: prefers IPv6"
  options: {assumed: {advertiseAddress: "::"}}
  facts:
    network:
      addresses: [{prefix: 192.0.2.10/24, interface: eth0}, {prefix: "2001:db8::10/64", interface: eth0}]
      routes: [{to: 0.0.0.0/0, interface: eth0}, {to: "::/0", interface: eth0, hasGateway: true}]
  want: ["pass AdvertiseAddress: 2001:db8::10"]
- case: the linter leaves a loopback address to this check
  config: "kind: InitConfiguration\nlocalAPIEndpoint: {advertiseAddress: 127.0.0.1}\n"
  facts: *routed
  findings: []
- case: another host's IPv6 address, which the setting for IPv4 does not cover
  config: &foreign "kind: InitConfiguration\nlocalAPIEndpoint: {advertiseAddress: '2001:db8::99'}\n"
  files: {/proc/sys/net/ipv4/ip_nonlocal_bind: "1"}
  want: ["fail AdvertiseAddress: etcd has to listen there"]
- {case: the kernel lets etcd listen on it, config: *foreign, files: {/proc/sys/net/ipv6/ip_nonlocal_bind: "1"}, want: [warn AdvertiseAddress]}
