- {case: kubeadm's own, config: "kind: InitConfiguration\n", want: [pass CertificateTrust]}
- {case: the wrong CA for etcd, config: "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: etcd-cafile, value: /etc/kubernetes/pki/ca.crt}]}\n", want: ["fail CertificateTrust: --etcd-cafile of kube-apiserver is /etc/kubernetes/pki/ca.crt, which lacks the CA of /etc/kubernetes/pki/etcd/server.crt"]}
- {case: the wrong CA for clients, config: "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: client-ca-file, value: /etc/kubernetes/pki/front-proxy-ca.crt}]}\n", want: ["fail CertificateTrust: can sign in"]}
- {case: the wrong CA for pods, config: "kind: ClusterConfiguration\ncontrollerManager: {extraArgs: [{name: root-ca-file, value: /etc/kubernetes/pki/front-proxy-ca.crt}]}\n", want: ["fail CertificateTrust: no pod accepts"]}
- case: the wrong CA for the kubelet
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nauthentication: {x509: {clientCAFile: /etc/kubernetes/pki/front-proxy-ca.crt}}\n"
  want: ["fail CertificateTrust: the kubelet refuses"]
- case: the wrong client of etcd
  config: |
    kind: ClusterConfiguration
    apiServer:
      extraArgs:
      - {name: etcd-certfile, value: /etc/kubernetes/pki/apiserver-kubelet-client.crt}
      - {name: etcd-keyfile, value: /etc/kubernetes/pki/apiserver-kubelet-client.key}
  want: ["fail CertificateTrust: etcd does not accept"]
