# A flag replaces a CA or a key by one that the other side does not know. At last the CAs are bundles that have both.
site() { on 1 "mkdir -p $PKI && cd $PKI && openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=site -keyout site.key -out site.crt $* 2>/dev/null"; }
site; api client-ca-file $PKI/site.crt; fails client-ca-file
site; api service-account-signing-key-file $PKI/site.key; fails service-account-key-file
site; CLUSTER="controllerManager: {extraArgs: [{name: root-ca-file, value: $PKI/site.crt}]}" init_file; fails root-ca-file
site; KUBELET="authentication: {x509: {clientCAFile: $PKI/site.crt}}" init_file; fails clientCAFile
site -addext "subjectAltName=DNS:node1,IP:$(address 1),IP:10.96.0.1"
CLUSTER="apiServer: {extraArgs: [{name: tls-cert-file, value: $PKI/site.crt}, {name: tls-private-key-file, value: $PKI/site.key}]}" init_file; fails 'no client accepts'
api etcd-cafile $PKI/ca.crt; fails etcd-cafile
site; on 1 "kubeadm init phase certs ca --kubernetes-version $VERSION && cat $PKI/site.crt $PKI/ca.crt >$PKI/both.crt"
KUBELET="authentication: {x509: {clientCAFile: $PKI/both.crt}}" CLUSTER="
apiServer: {extraArgs: [{name: client-ca-file, value: $PKI/both.crt}]}
controllerManager: {extraArgs: [{name: root-ca-file, value: $PKI/both.crt}]}" init_file
must_pass node 1
