# One after another, what kubeadm's upgrade reads is taken away. It calls most of that a missing ConfigMap.
# release 1.33
cluster; new_kubeadm 1
must_pass upgrade 1

annotation=kubeadm.alpha.kubernetes.io/cri-socket
kube annotate node node1 $annotation-
must_fail "RuntimeSocket.*$annotation" upgrade 1
echo 'containerRuntimeEndpoint: unix:///run/containerd/containerd.sock' | put 1 /var/lib/kubelet/instance-config.yaml
must_pass upgrade 1

on 1 systemctl stop kubelet; kube -n kube-system delete pod kube-apiserver-node1 --force
must_fail 'MirrorPods.*kube-apiserver-node1' upgrade 1

on 1 rm /etc/kubernetes/admin.conf
ask() { on 1 "kubeadm-lint preflight --operation upgrade-apply --kubernetes-version $VERSION"; }
must_fail 'StoredConfiguration.*admin.conf' upgrade 1
