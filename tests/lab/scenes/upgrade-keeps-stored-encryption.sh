# Nothing is wrong: encryption stands in the stored configuration. The file has since gained a flag that was never applied.
printf 'apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n- resources: [secrets]\n  providers: [{secretbox: {keys: [{name: a, secret: %s}]}}]\n' \
  "$(head -c32 /dev/urandom | base64)" | put 1 $PKI/encryption.yaml
CLUSTER="apiServer: {extraArgs: [{name: encryption-provider-config, value: $PKI/encryption.yaml}]}" cluster
for_real() { ! on 1 kubeadm upgrade diff "$VERSION" | grep -- '^-.*encryption-provider-config'; }
must_pass upgrade 1
! warnings upgrade | grep ^HandEdits || result "WRONG: a false difference"

for_real() { true; }
must_pass node 1
! warnings node | grep ^UnappliedSettings || result "WRONG: a false difference"
sed -i 's/^apiServer: {extraArgs: \[/&{name: audit-log-maxage, value: "7"}, /' "$LAB_SHARED/node1.yaml"
for_real() { on 1 '! grep audit-log-maxage /etc/kubernetes/manifests/kube-apiserver.yaml'; }
must_warn 'UnappliedSettings.*audit-log-maxage' node 1
