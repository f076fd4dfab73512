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
- {case: a volume hides the program, config: &bin "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: a, hostPath: /opt/bin, mountPath: /usr/local/bin}]}\n", want: ["fail NamedFiles: hides the program /usr/local/bin/kube-apiserver"]}
- {case: and brings another, config: *bin, files: {/opt/bin/kube-apiserver: ""}, want: [pass NamedFiles]}
- case: a file is mounted into kubeadm's read-only volume
  config: &nested "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: a, hostPath: /opt/site.pem, mountPath: /etc/ssl/certs/site.pem}]}\n"
  want: ["fail NamedFiles: runc cannot make its mount point /etc/ssl/certs/site.pem"]
- {case: which has the mount point, config: *nested, files: {/etc/ssl/certs/site.pem: ""}, want: [pass NamedFiles]}
- {case: or the runtime is another, config: *nested, facts: {runtime: {name: cri-o}}, want: [warn NamedFiles]}
- {case: a directory is mounted at its own path there, config: "kind: ClusterConfiguration\napiServer: {extraVolumes: [{name: a, hostPath: /etc/kubernetes/pki/more, mountPath: /etc/kubernetes/pki/more, pathType: DirectoryOrCreate}]}\n", want: [pass NamedFiles]}
- case: the audit log is a directory
  config: "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: audit-log-path, value: /in/audit}, {name: audit-policy-file, value: /in/policy}], extraVolumes: [{name: a, hostPath: /logs, mountPath: /in}]}\n"
  files: {/logs/audit/: "", /logs/policy: "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]\n"}
  want: ["fail NamedFiles: leads to /logs/audit, which is a directory"]
- case: Pod Security refuses kube-proxy
  config: &security "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: admission-control-config-file, value: /site/admission}], extraVolumes: [{name: a, hostPath: /site, mountPath: /site}]}\n"
  files:
    /site/admission: &admission "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins: [{name: PodSecurity, path: levels}]\n"
    /site/levels: &levels "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults: {enforce: baseline}\n"
  findings: [pod-security /site/levels:3]
- case: unless kube-system is exempt
  config: *security
  files:
    /site/admission: *admission
    /site/levels: "apiVersion: pod-security.admission.config.k8s.io/v1\nkind: PodSecurityConfiguration\ndefaults: {enforce: baseline}\nexemptions: {namespaces: [kube-system]}\n"
  findings: []
- {case: a token with no uid, config: &tokens "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: token-auth-file, value: /site/file}], extraVolumes: [{name: a, hostPath: /site, mountPath: /site}]}\n", files: {/site/file: "a,b,c\n\nsecret,admin\n"}, want: ["fail NamedFiles: uid in line 3"]}
- {case: a quote that is not closed, config: *tokens, files: {/site/file: "a,b,c,\"d,e\n"}, want: ["fail NamedFiles: is not CSV"]}
- {case: tokens as Windows saves them, config: *tokens, files: {/site/file: "a,b,c,\"d,e\"\r\nf,g,h\r\n"}, want: [pass NamedFiles]}
- {case: a webhook with no context, config: &webhook "kind: ClusterConfiguration\napiServer: {extraArgs: [{name: authentication-token-webhook-config-file, value: /site/file}], extraVolumes: [{name: a, hostPath: /site, mountPath: /site}]}\n", files: {/site/file: "clusters: [{name: a, cluster: {server: 'https://a'}}]"}, want: ["fail NamedFiles: has no current-context"]}
- {case: one with a context, config: *webhook, files: {/site/file: "clusters: [{name: a, cluster: {server: 'https://a'}}]\ncontexts: [{name: b, context: {cluster: a}}]\ncurrent-context: b"}, want: [pass NamedFiles]}
- {case: one that names nothing, config: *webhook, files: {/site/file: "clusters: [{cluster: {server: 'https://a'}}]"}, want: [pass NamedFiles]}
- {case: one after a comment and a separator, config: *webhook, files: {/site/file: "\uFEFF# Ansible managed\r\n---\r\nclusters: [{cluster: {server: 'https://a'}}]\r\n"}, want: [pass NamedFiles]}
- {case: one in braces, config: *webhook, files: {/site/file: "{clusters: [{cluster: {server: 'https://a'}}]}"}, want: [pass NamedFiles]}
- {case: one with a repeated key, config: *webhook, files: {/site/file: "clusters: []\nclusters: [{cluster: {server: 'https://a'}}]"}, want: [pass NamedFiles]}
- {case: a web page in its place, config: *webhook, files: {/site/file: "<html>: : :"}, want: ["fail NamedFiles: is no kubeconfig"]}
- case: no scheduler for the add-ons
  config: &scheduler "kind: ClusterConfiguration\nscheduler: {extraArgs: [{name: config, value: /site/file}], extraVolumes: [{name: a, hostPath: /site, mountPath: /site}]}\n"
  files: {/site/file: "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nclientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}\nprofiles: [{schedulerName: own}]"}
  findings: [scheduler-setting /site/file:4]
- case: a second profile
  config: *scheduler
  files: {/site/file: "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\nclientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}\nprofiles: [{schedulerName: own}, {schedulerName: default-scheduler}]"}
  findings: []
- case: the first etcd looks for a cluster
  config: &existing "kind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: initial-cluster-state, value: existing}]}}\n"
  findings: [etcd-member /etc/kubeadm.yaml:3]
- {case: or has one's data, config: *existing, files: {/var/lib/etcd/member/: ""}, findings: []}
