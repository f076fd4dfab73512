- {case: all are there, options: &first {operation: upgrade-apply}, want: ["pass MirrorPods"]}
- {case: none, options: *first, facts: {mirror-pods: {node1: []}}, want: ["fail MirrorPods: kube-apiserver-node1, kube-controller-manager-node1, kube-scheduler-node1, etcd-node1"]}
- case: etcd is left alone
  config: "kind: UpgradeConfiguration\napply: {etcdUpgrade: false}\n"
  options: *first
  facts:
    mirror-pods:
      node1:
      - &server {name: kube-apiserver-node1, component: kube-apiserver, endpoint: "[2001:db8::11]:6443"}
      - {name: kube-controller-manager-node1}
      - {name: kube-scheduler-node1}
- {case: no annotation, options: *first, facts: {mirror-pods: {node1: [{name: kube-apiserver-node1, component: kube-apiserver, endpoint: ""}]}}, want: ["fail MirrorPods: has no annotation"]}
- {case: a copy, options: *first, facts: {mirror-pods: {node1: [*server, {name: copy, component: kube-apiserver}]}}, want: ["fail MirrorPods: copy is one of 2"]}
