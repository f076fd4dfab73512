# A download has left a web page in the place of a CA. Then the CA is a link to a directory that the pod does not see.
CLUSTER="apiServer: {extraArgs: [{name: oidc-ca-file, value: $PKI/login.crt}, {name: oidc-issuer-url, value: 'https://$LAB_BRIDGE'}, {name: oidc-client-id, value: lab}]}" init_file
login_ca() { on 1 "kubeadm init phase certs ca --kubernetes-version $VERSION --cert-dir /etc/site && mkdir -p $PKI && $1" >/dev/null; }
echo '<html>' | put 1 $PKI/login.crt; must_fail 'login\.crt' node 1
fresh 1; login_ca "ln -s /etc/site/ca.crt $PKI/login.crt"; must_fail 'link' node 1
fresh 1; login_ca "cp /etc/site/ca.crt $PKI/login.crt"; must_pass node 1
