- case: there
  options: {operation: upgrade-apply}
  files:
    /etc/kubernetes/manifests/kube-apiserver.yaml: ""
    /etc/kubernetes/manifests/kube-controller-manager.yaml: ""
    /etc/kubernetes/manifests/kube-scheduler.yaml: ""
- {case: absent, options: {operation: upgrade-apply}, want: ["fail StaticPodManifest: kube-scheduler.yaml does not exist"]}
