# Every check is made of these hosts, and none may object.
- case: an init without a file
- case: an init
  config: "kind: InitConfiguration\n"
  findings: []
- {case: a bare host, options: {stage: bare}}
- {case: a worker without a file, options: {role: worker}}
- {case: a host for etcd, options: {role: etcd}}
- {case: a reset, options: {operation: reset}}
- {case: the oldest release, version: 1.30.3}
- {case: the newest release, version: 1.38.0}
