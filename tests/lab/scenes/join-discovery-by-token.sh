# Each way in which discovery by token fails is told from the others. A join without a CA hash works.
# nodes 2
cluster
token() { on 1 kubeadm token create "$@" >/dev/null; }
ENDPOINT=node1:6444 join_file 2; must_fail '6444 refuses' node 2
on 2 "echo $(address 1) api.example >>/etc/hosts"
ENDPOINT=api.example:6443 join_file 2; must_fail 'does not name api\.example' node 2
TOKEN=abcdef.ffffffffffffffff join_file 2; must_fail 'another secret' node 2
TOKEN=nobody.0123456789abcdef join_file 2; must_fail 'expired' node 2
token --usages authentication nosign.0123456789abcdef
TOKEN=nosign.0123456789abcdef join_file 2; must_fail "usage 'signing'" node 2
token noauth.0123456789abcdef # kubeadm makes none without this usage, since it always gives a group
kube -n kube-system patch secret bootstrap-token-noauth -p '{"stringData": {"usage-bootstrap-authentication": "false"}}' >/dev/null
TOKEN=noauth.0123456789abcdef join_file 2; must_fail "usage 'authentication'" node 2
token --groups system:bootstrappers:others others.0123456789abcdef
TOKEN=others.0123456789abcdef join_file 2; must_fail 'group system:bootstrappers:kubeadm' node 2

for program in kubeadm kubeadm-lint; do
  on 2 "rm /usr/local/bin/$program; install /dev/stdin /usr/local/bin/$program" <<END
#!/bin/sh
HTTPS_PROXY=http://$LAB_BRIDGE:3128 exec /opt/lab/$program/$program "\$@"
END
done
join_file 2; must_fail 'through the proxy' node 2

fresh 2
sed -i 's/caCertHashes: [^]]*]/unsafeSkipCAVerification: true/' "$LAB_SHARED/node2.yaml"; must_pass node 2
