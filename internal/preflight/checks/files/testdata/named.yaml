- case: no shared certificates
  options: {operation: join}
  config: |
    kind: JoinConfiguration
    controlPlane: {}
    ---
    kind: ClusterConfiguration
  want: ["fail NamedFiles: sa.key"]
- case: shared certificates may be elsewhere
  config: |
    kind: JoinConfiguration
    controlPlane: {}
  want: ["warn NamedFiles: sa.key"]
- case: the cluster's own CA
  config: |
    kind: JoinConfiguration
    controlPlane: {certificateKey: a}
    nodeRegistration: {kubeletExtraArgs: [{name: client-ca-file, value: /etc/kubernetes/ssl/ca.crt}]}
- case: no discovery file
  config: |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/info}}
  want: ["fail NamedFiles: /etc/info"]
- case: no serving certificate
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    tlsCertFile: /etc/kubelet.crt
    tlsPrivateKeyFile: /etc/kubelet.key
  want: ["fail NamedFiles: /etc/kubelet.crt"]
- case: no volume
  config: |
    kind: ClusterConfiguration
    scheduler: {extraVolumes: [{name: a, hostPath: /a, mountPath: /a, pathType: File}]}
  want: ["fail NamedFiles: the volume 'a'"]
- case: kubeadm's own CA
  config: |
    kind: ClusterConfiguration
    apiServer: {extraArgs: [{name: kubelet-certificate-authority, value: /etc/kubernetes/pki/ca.crt}]}
