# Like kube-vip, a static pod takes the endpoint's address once it may read leases: with admin.conf, and then with super-admin.conf.
virtual() {
  on 1 ctr -n k8s.io images tag "registry.k8s.io/kube-proxy:$VERSION" site.example/kube-vip:1 >/dev/null
  put 1 /etc/kubernetes/manifests/kube-vip.yaml <<END
apiVersion: v1
kind: Pod
metadata: {name: kube-vip, namespace: kube-system}
spec:
  hostNetwork: true
  volumes: [{name: host, hostPath: {path: /}}, {name: kubeconfig, hostPath: {path: /etc/kubernetes/$1}}]
  containers:
  - name: kube-vip
    image: site.example/kube-vip:1
    env: [{name: address, value: 192.0.2.100}, {name: vip_leaderelection, value: "true"}, {name: PATH, value: /usr/local/bin:/usr/sbin:/usr/bin}]
    securityContext: {capabilities: {add: [NET_ADMIN]}}
    volumeMounts: [{name: host, mountPath: /host}]
    command: [busybox, chroot, /host, sh, -c, "until kubectl --kubeconfig /etc/kubernetes/$1 --server https://$(address 1):6443 get leases; do sleep 2; done;
      ip address replace 192.0.2.100/32 dev eth0; exec sleep infinity"]
END
  ENDPOINT=192.0.2.100:6443 init_file
}
virtual admin.conf; must_fail 'super-admin\.conf' node 1
fresh 1; virtual super-admin.conf; must_pass node 1
