# A flag names a file that is not on the node, and then one that no volume brings into the pod.
flag='extraArgs: [{name: token-auth-file, value: /auth/tokens.csv}]'
CLUSTER="apiServer: {$flag, extraVolumes: [{name: auth, hostPath: /run/auth, mountPath: /auth}]}" init_file
must_fail '/run/auth/tokens\.csv' node 1

fresh 1; put 1 /auth/tokens.csv </dev/null
echo 'metadata: {labels: {a: b}}' | put 1 /etc/site/patches/kube-apiserver.yaml
INIT='patches: {directory: /etc/site/patches}' CLUSTER="apiServer: {$flag}" init_file; must_fail 'tokens\.csv' node 1

# kubeadm does not follow a link to the patches.
fresh 1; on 1 'mkdir /etc/patches && ln -s patches /etc/linked'
INIT='patches: {directory: /etc/linked}' init_file; must_fail 'is a link' node 1
