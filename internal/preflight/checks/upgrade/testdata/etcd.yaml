- case: sound
  options: &first {operation: upgrade-apply}
  files: &old {/etc/kubernetes/manifests/etcd.yaml: "spec: {containers: [{image: 'host:5000/etcd:3.5.21-0@sha256:ab'}]}"}
  want: ["pass EtcdUpgrade: from 3.5.21-0 to 3.6"]
- {case: no room, options: *first, files: *old, facts: {disk: {/etc/kubernetes/tmp: {free: 1000}}}, want: ["fail EtcdUpgrade: kubeadm-backup-*"]}
- {case: no data, options: *first, files: *old, facts: {data-size: {/var/lib/etcd: {error: missing}}}, want: ["fail EtcdUpgrade: /var/lib/etcd, which does not exist"]}
- {case: no manifest, options: *first, want: ["fail EtcdUpgrade: is missing"]}
- {case: left alone, options: *first, config: "kind: UpgradeConfiguration\napply: {etcdUpgrade: false}\n", want: [skip EtcdUpgrade]}
- {case: only a digest, options: *first, files: {/etc/kubernetes/manifests/etcd.yaml: "spec: {containers: [{image: 'etcd@sha256:ab'}]}"}, want: ["fail EtcdUpgrade: which is no version"]}
- {case: newer, options: *first, files: {/etc/kubernetes/manifests/etcd.yaml: "spec: {containers: [{image: 'etcd:v3.9.0_own'}]}"}, want: ["warn EtcdUpgrade: leaves its manifest"]}
- case: a tag of the user's own
  options: *first
  files: *old
  facts: {stored-document: {kubeadm-config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {imageTag: latest}}\n"}}
  want: ["fail EtcdUpgrade: 'latest' is no version"]
