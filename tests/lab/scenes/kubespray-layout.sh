# The node is laid out as kubespray does it: its unit, kubelet.env, a kubelet file of its own, and certificates in ssl.
{
  printf '[Service]\nEnvironmentFile=-/etc/kubernetes/kubelet.env\n'
  for controller in cpu cpuacct cpuset memory pids systemd; do echo "ExecStartPre=/bin/mkdir -p /sys/fs/cgroup/$controller/kube.slice"; done
  printf 'ExecStart=/usr/local/bin/kubelet \\\n\t$KUBE_LOG_LEVEL \\\n\t$KUBELET_ADDRESS \\\n\t$KUBELET_PORT \\\n\t$KUBELET_HOSTNAME \\\n\t$KUBELET_ARGS\n'
  printf 'Restart=always\nRestartSec=2\nStandardOutput=append:/var/log/kubelet.log\n[Install]\nWantedBy=multi-user.target\n'
} | put 1 /etc/systemd/system/kubelet.service
put 1 /etc/kubernetes/kubelet.env <<END
KUBE_LOG_LEVEL="--v=2"
KUBELET_ADDRESS="--node-ip=$(address 1)"
KUBELET_HOSTNAME="--hostname-override=node1"
KUBELET_ARGS="--bootstrap-kubeconfig=/etc/kubernetes/bootstrap-kubelet.conf \\
--config=/etc/kubernetes/kubelet-config.yaml \\
--kubeconfig=/etc/kubernetes/kubelet.conf \\
--runtime-cgroups=/system.slice/containerd.service \\
 "
PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
END
kubelet_file() {
  put 1 /etc/kubernetes/kubelet-config.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {x509: {clientCAFile: /etc/kubernetes/ssl/ca.crt}}
staticPodPath: /etc/kubernetes/manifests
cgroupDriver: systemd
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
rotateCertificates: true
kubeReserved: {cpu: 100m, memory: 256Mi}
kubeReservedCgroup: /kube.slice
$1
END
}
on 1 'mkdir /etc/kubernetes/ssl; ln -s ssl /etc/kubernetes/pki; systemctl daemon-reload'
# The document in kubeadm's file is a stub that no kubelet runs from.
CLUSTER='certificatesDir: /etc/kubernetes/ssl' KUBELET='resolvConf: /nowhere' init_file
kubelet_file 'resolvConf: /nowhere'
PROVE= must_fail /nowhere node 1
if on 1 test -e /sys/fs/cgroup/cgroup.controllers; then
  on 1 "sed -i /^ExecStartPre/d /etc/systemd/system/kubelet.service"
  kubelet_file ''
else
  kubelet_file 'enforceNodeAllocatable: [pods, kube-reserved]'
fi
must_pass node 1
