facts:
  etcd:
    local: true
    endpoints: ["https://192.0.2.1:2379"]
    members: [{id: a1, name: first, peerURLs: ["https://192.0.2.1:2380"], clientURLs: ["https://192.0.2.1:2379"]}]
    statuses: {"https://192.0.2.1:2379": {hasLeader: true, size: 10485760, inUse: 5242880, quota: 2147483648}}
