- case: no program
  files: &given
    /etc/default/kubelet: KUBELET_EXTRA_ARGS=--image-credential-provider-config=/etc/providers --image-credential-provider-bin-dir=/opt/bin
    /etc/providers/ecr.yaml: |
      apiVersion: kubelet.config.k8s.io/v1
      kind: CredentialProviderConfig
      providers:
      - {name: ecr, apiVersion: credentialprovider.kubelet.k8s.io/v1, matchImages: [registry.example], defaultCacheDuration: 1h}
  want: ["fail CredentialProviders: /opt/bin/ecr"]
  findings: []
- {case: the program is there, files: {<<: *given, /opt/bin/ecr: ""}}
- {case: a script may fetch it, files: {<<: *given, /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/fetch\n"}, want: [warn CredentialProviders]}
- case: the file is linted
  files: {<<: *given, /etc/providers: "apiVersion: kubelet.config.k8s.io/v1\nkind: CredentialProviderConfig\nprovider: []\n", /opt/bin/ecr: ""}
  findings: [unknown-field /etc/providers:3]
