- case: applied
  config: "kind: ClusterConfiguration\nscheduler: {extraArgs: [{name: v, value: '2'}]}\n---\nkind: KubeletConfiguration\nsyncFrequency: 90s\n"
  facts: &member {membership: {answer: 4, name: node1, kubeletRuns: true}}
  files: &files
    /etc/kubernetes/kubelet.conf: ""
    /etc/kubernetes/manifests/kube-scheduler.yaml: "spec: {containers: [{name: kube-scheduler, command: [kube-scheduler, --kubeconfig=/etc/kubernetes/scheduler.conf, --v=2]}]}"
    /var/lib/kubelet/config.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nsyncFrequency: 1m30s\n"
  want: ["pass UnappliedSettings"]
- case: changed since init
  config: "kind: ClusterConfiguration\nscheduler: {extraArgs: [{name: v, value: '4'}]}\n---\nkind: KubeletConfiguration\nmaxPods: 50\n"
  facts: *member
  files: *files
  want: ["warn UnappliedSettings: kube-scheduler.yaml lacks these settings of /etc/kubeadm.yaml: --v='4' (it has '2')", "warn UnappliedSettings: maxPods: 50 (it has 110)"]
- case: a patch has the last word
  config: "kind: InitConfiguration\npatches: {directory: /patches}\n---\nkind: ClusterConfiguration\n---\nkind: KubeletConfiguration\nsyncFrequency: 5m\n"
  facts: *member
  files: {<<: *files, /patches/kubeletconfiguration.yaml: "syncFrequency: 90s\n"}
- case: the file does not tell etcd's name and addresses
  config: "kind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: quota-backend-bytes, value: '8000000000'}]}}\n"
  facts: *member
  files: {<<: *files, /etc/kubernetes/manifests/etcd.yaml: "spec: {containers: [{name: etcd, command: [etcd, --name=node1]}]}"}
  want: ["warn UnappliedSettings: /etc/kubeadm.yaml: --quota-backend-bytes='8000000000'"]
