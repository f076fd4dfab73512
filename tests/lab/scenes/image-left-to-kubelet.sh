# kubeadm pulls nothing, and the kubelet cannot get an image. Then a patch names one in its place that is there.
# sample no
offline() { on 1 "echo '$LAB_BRIDGE registry.k8s.io' >>/etc/hosts"; }
offline; forget 1 kube-scheduler
NODE='imagePullPolicy: Never' init_file; must_fail kube-scheduler: node 1
fresh 1; offline
on 1 "ctr -n k8s.io images tag registry.k8s.io/kube-scheduler:$VERSION site.example/scheduler:1 && ctr -n k8s.io images rm registry.k8s.io/kube-scheduler:$VERSION" >/dev/null
echo 'spec: {containers: [{name: kube-scheduler, image: "site.example/scheduler:1"}]}' | put 1 /etc/site/patches/kube-scheduler.yaml
NODE='imagePullPolicy: Never' INIT='patches: {directory: /etc/site/patches}' init_file; must_pass node 1
