# Patches give a flag its partner, mount a named file, and make the probes fit an API server without anonymous access.
printf 'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]\n' | put 1 /etc/site/audit.yaml
put 1 /etc/site/patches/kube-apiserver.yaml <<END
spec:
  volumes: [{name: site, hostPath: {path: /etc/site}}]
  containers:
  - name: kube-apiserver
    args: [--oidc-client-id=lab]
    volumeMounts: [{name: site, mountPath: /site}]
    startupProbe: &probe {httpGet: null, tcpSocket: {port: 6443}}
    livenessProbe: *probe
    readinessProbe: *probe
END
INIT='patches: {directory: /etc/site/patches}' CLUSTER="apiServer: {extraArgs: [{name: oidc-issuer-url, value: 'https://$LAB_BRIDGE'},
  {name: anonymous-auth, value: 'false'}, {name: audit-policy-file, value: /site/audit.yaml}]}" init_file
must_pass node 1
