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
- {case: no hosts file, files: {/etc/hosts: null}, want: ["fail NamedFiles: /etc/hosts"]}
- case: nothing serves KMS
  config: &encrypted |
    kind: ClusterConfiguration
    apiServer: {extraArgs: [{name: encryption-provider-config, value: /in/file}], extraVolumes: [{name: a, hostPath: /site, mountPath: /in}]}
  files: &kms
    /site/file: |
      apiVersion: apiserver.config.k8s.io/v1
      kind: EncryptionConfiguration
      resources: [{resources: [secrets], providers: [{kms: {apiVersion: v2, name: a, endpoint: "unix:///in/kms.sock"}}]}]
  want: ["fail NamedFiles: endpoint in file needs /site/kms.sock"]
  findings: []
- {case: a static pod may, config: *encrypted, files: {<<: *kms, /etc/kubernetes/manifests/kms.yaml: ""}, want: [warn NamedFiles]}
- {case: a named file is linted, config: *encrypted, files: {/site/file: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]\n"}, findings: [flag-value /site/file:2]}
- case: a link leads out of the pod
  config: &linked "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: token-auth-file, value: /etc/kubernetes/pki/tokens}]}\n"
  files: &tokens {/etc/kubernetes/pki/tokens: ""}
  facts: {link: {/etc/kubernetes/pki/tokens: ../tokens}}
  want: ["fail NamedFiles: leads to /etc/kubernetes/tokens"]
- {case: a link stays in its volume, config: *linked, files: *tokens, facts: {link: {/etc/kubernetes/pki/tokens: v2/tokens}}}
- case: a volume hides kubeadm's
  config: "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: k8s-certs, hostPath: /site, mountPath: /etc/kubernetes/pki}]}\n"
  want: ["fail NamedFiles: /site/apiserver.crt"]
- case: a script in the kubelet's unit may fetch its certificate
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\ntlsCertFile: /run/k.crt\ntlsPrivateKeyFile: /run/k.key\n"
  files: {/opt/prepare: "", /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}
  want: ["warn NamedFiles: /run/k.crt"]
