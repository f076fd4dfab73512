- {case: nothing yet, config: "kind: InitConfiguration\n"}
- {case: a key alone, config: "kind: InitConfiguration\n", files: &key {/var/lib/kubelet/pki/kubelet.key: ""}, want: ["fail KubeletCertificates: one of them is missing"]}
- {case: empty files, config: "kind: InitConfiguration\n", files: {<<: *key, /var/lib/kubelet/pki/kubelet.crt: ""}, want: ["fail KubeletCertificates: damaged"]}
- {case: a join may request its certificate, options: {role: worker}, files: *key, want: [warn KubeletCertificates]}
- case: the certificate is requested
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    serverTLSBootstrap: true
  files: *key
- case: a given pair that is none
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    tlsCertFile: /k.crt
    tlsPrivateKeyFile: /k.key
  files: {/k.crt: text, /k.key: text}
  want: ["fail KubeletCertificates: /k.crt and /k.key"]
- case: a CA that is none
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    authentication: {x509: {clientCAFile: /ca.crt}}
  files: {/ca.crt: text}
  want: ["fail KubeletCertificates: clientCAFile /ca.crt"]
- case: a file of its own with no CA
  files:
    /etc/default/kubelet: KUBELET_EXTRA_ARGS=--config=/etc/k.yaml
    /etc/k.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
  want: ["fail KubeletCertificates: refuses the API server"]
- case: the API server checks a certificate that the kubelet signs itself
  config: &checked |
    kind: InitConfiguration
    ---
    kind: ClusterConfiguration
    apiServer: {extraArgs: [{name: kubelet-certificate-authority, value: /etc/kubernetes/pki/ca.crt}]}
  want: ["fail KubeletCertificates: kubelet-certificate-authority refuses"]
- {case: the kubelet asks for a signed one, config: *checked, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--rotate-server-certificates}}
