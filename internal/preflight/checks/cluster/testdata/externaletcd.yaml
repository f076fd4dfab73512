- case: new enough for 1.33.5
  version: 1.33.5
  config: &external |
    kind: ClusterConfiguration
    etcd: {external: {endpoints: ["https://b"]}}
  facts: &old {etcd-version: {"https://b": 3.5.21}}
- {case: too old for 1.33.6, version: 1.33.6, config: *external, facts: *old, want: ["fail ExternalEtcdVersion: needs 3.5.24"]}
- {case: silent, config: *external, facts: {etcd-version: {"*": {error: refused}}}, want: ["fail ExternalEtcdVersion: refused"]}
- case: httpEndpoints are asked where there are any
  config: |
    kind: ClusterConfiguration
    etcd: {external: {endpoints: ["https://a"], httpEndpoints: ["https://b"]}}
  facts: {etcd-version: {"https://b": 3.6.4}}
- {case: 3.4 on 1.30, version: 1.30.14, config: *external, facts: &older {etcd-version: {"https://b": 3.4.20}}}
- {case: 3.4 on 1.31, version: 1.31.0, config: *external, facts: *older, want: ["fail ExternalEtcdVersion: needs 3.5.11"]}
