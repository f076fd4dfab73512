- {case: young, options: &first {operation: upgrade-apply}, want: ["pass CertificateExpiry: on 2030-01-01"]}
- case: soon, and renewed
  options: *first
  files: &keys {/etc/kubernetes/pki/ca.key: "", /etc/kubernetes/pki/front-proxy-ca.key: "", /etc/kubernetes/pki/etcd/ca.key: ""}
  facts: &soon {lifetime: {/etc/kubernetes/pki/etcd/peer.crt: {daysLeft: 29}}}
  want: ["warn CertificateExpiry: peer.crt expires on 2030-01-01, and this upgrade renews it"]
- {case: an external authority, options: *first, facts: *soon, want: ["warn CertificateExpiry: does not renew it", "warn CertificateExpiry: whoever holds the key"]}
- {case: etcd is left alone, options: *first, config: "kind: UpgradeConfiguration\napply: {etcdUpgrade: false}\n", files: *keys, facts: *soon, want: ["warn CertificateExpiry: does not renew it"]}
- case: expired, and needed
  options: *first
  files: *keys
  facts: {lifetime: {/etc/kubernetes/pki/apiserver.crt: {daysLeft: -1}}}
  want: ["fail CertificateExpiry: 'kubeadm certs renew apiserver'"]
- case: expired, and renewed in time
  options: *first
  files: *keys
  facts: &expired {lifetime: {/etc/kubernetes/pki/front-proxy-client.crt: {daysLeft: -1}}}
  want: ["warn CertificateExpiry: this upgrade renews it"]
- {case: expired and left so, options: *first, config: "kind: UpgradeConfiguration\napply: {certificateRenewal: false}\n", files: *keys, facts: *expired, want: ["fail CertificateExpiry: does not renew it"]}
- {case: missing, options: *first, files: *keys, facts: {lifetime: {/etc/kubernetes/scheduler.conf: {error: missing}}}, want: ["fail CertificateExpiry: rolls the upgrade back"]}
- {case: a kubelet with short terms, options: &worker {operation: upgrade-node}, facts: {lifetime: {/etc/kubernetes/kubelet.conf: {daysLeft: 0.5, days: 1}}}}
- {case: a kubelet that does not rotate, options: *worker, facts: {lifetime: {/etc/kubernetes/kubelet.conf: {daysLeft: 20}}}, want: ["warn CertificateExpiry: rotateCertificates"]}
- case: a member
  files: {/etc/kubernetes/kubelet.conf: ""}
  facts: {membership: {answer: 4}, lifetime: {/etc/kubernetes/pki/ca.crt: {daysLeft: -1}}}
  want: ["warn CertificateExpiry: never renews a CA"]
