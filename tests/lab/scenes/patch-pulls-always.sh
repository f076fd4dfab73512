# A patch has the kubelet pull an image that the node has, and there is no registry.
on 1 "echo '$LAB_BRIDGE registry.k8s.io' >>/etc/hosts"
echo 'spec: {containers: [{name: kube-scheduler, imagePullPolicy: Always}]}' | put 1 /etc/site/patches/kube-scheduler.yaml
INIT='patches: {directory: /etc/site/patches}' init_file; must_fail kube-scheduler: node 1
