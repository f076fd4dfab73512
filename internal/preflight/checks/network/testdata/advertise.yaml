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
