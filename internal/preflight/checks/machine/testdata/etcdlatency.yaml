- {case: not asked for, want: [skip EtcdDiskLatency]}
- case: one slow write in a hundred
  options: {etcdLatency: true}
  facts: {sync-times: {/var/lib/etcd: [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1000000000]}}
- {case: one slow write in two, options: {etcdLatency: true}, facts: {sync-times: {/var/lib/etcd: [0, 10000000]}}, want: ["warn EtcdDiskLatency: is 10ms"]}
