- {case: all free, config: "kind: InitConfiguration\n"}
- {case: etcd's metrics, config: "kind: InitConfiguration\n", facts: {port: {"127.0.0.1:2381": {error: in use, value: nc (pid 7)}}}, want: ["fail Listeners: port 2381 is in use by nc (pid 7)"]}
- {case: the kubelet's health, config: "kind: InitConfiguration\n", facts: {port: {"127.0.0.1:10248": {error: in use}}}, want: ["fail Listeners: the kubelet's healthzPort"]}
- {case: the kubelet is restarted, config: "kind: InitConfiguration\n", facts: {port: {"127.0.0.1:10248": {error: in use, value: kubelet (pid 7)}}}}
- {case: kube-proxy runs on, config: "kind: InitConfiguration\n", facts: {port: {"0.0.0.0:10256": {error: in use}}}, want: ["warn Listeners: healthzBindAddress"]}
- {case: a port that kubeadm reports, config: "kind: InitConfiguration\n", facts: {port: {":6443": {error: in use}, "0.0.0.0:6443": {error: in use}}}}
- case: another host's address
  config: |
    kind: ClusterConfiguration
    scheduler: {extraArgs: [{name: bind-address, value: 192.0.2.99}]}
  facts: {port: {"192.0.2.99:10259": {error: no such address}}}
  want: ["fail Listeners: the scheduler is to listen on 192.0.2.99:10259"]
- case: a port from a patch
  config: "kind: InitConfiguration\npatches: {directory: /patches}\n"
  files: {/patches/etcd+json.yaml: '[{op: add, path: /spec/containers/0/command/-, value: "--listen-metrics-urls=http://0.0.0.0:9100"}]'}
  facts: {port: {"0.0.0.0:9100": {error: in use}}}
  want: ["fail Listeners: port 9100"]
