files:
  /proc/sys/net/ipv4/ip_forward: "1"
  /proc/sys/net/ipv6/conf/default/forwarding: "1"
  /proc/sys/net/bridge/bridge-nf-call-iptables: "1"
facts:
  network:
    addresses: [{prefix: 192.0.2.10/24, interface: eth0}]
    routes: [{to: 0.0.0.0/0, interface: eth0}]
  port: {"*": ""}
  lookup: {"*": [192.0.2.10]}
  proxy: {"*": ""}
  own-port: {"*": ""}
  drops-forwarded: false
