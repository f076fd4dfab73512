- case: the key opens them
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- {case: they have expired, config: *joins, facts: &absent {uploaded: {absent: true}}, want: ["fail UploadedCertificates: two hours"]}
- {case: an installer uploads them, config: *joins, options: {stage: bare}, facts: *absent, want: ["warn UploadedCertificates: two hours"]}
- {case: the key is another, config: *joins, facts: {uploaded: {wrongKey: true}}, want: ["fail UploadedCertificates: does not open"]}
- {case: an external CA, config: *joins, facts: &keyless {uploaded: {files: {front-proxy-ca.key: ""}}}, want: ["fail UploadedCertificates: front-proxy-ca.key is empty"]}
- {case: which has signed for this host, config: *joins, facts: *keyless, files: {/etc/kubernetes/pki/front-proxy-client.crt: ""}}
- case: they were uploaded without the cluster's file
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {external: {endpoints: ['https://a:2379'], caFile: /ca.pem}}"}}
  want: ["fail UploadedCertificates: lack external-etcd-ca.crt"]
- {case: they are of another CA, config: *joins, facts: {discovery: {ca: other}}, want: ["fail UploadedCertificates: not the one that the cluster runs with"]}
