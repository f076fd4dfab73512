# The API server is left without something that kubeadm or its add-ons need.
off() { CLUSTER="apiServer: {extraArgs: [{name: $1, value: \"$2\"}${ALSO:+, $ALSO}]}" init_file; must_fail "$3" node 1; [ -z "${PROVE:-}" ] || fresh 1; }
off allow-privileged false privileged
off runtime-config apps/v1=false apps/v1
off disable-admission-plugins ServiceAccount token
off runtime-config rbac.authorization.k8s.io/v1=false rbac
off runtime-config v1=false 'nodes of v1'
off runtime-config api/all=false,flowcontrol.apiserver.k8s.io/v1=true,v1=true 'or add rbac'
off runtime-config coordination.k8s.io/v1=false leases
off runtime-config policy/v1=false poddisruptionbudgets
off runtime-config storage.k8s.io/v1/storageclasses=false storageclasses
off client-ca-file '' 'no client certificate'
off etcd-cafile '' 'local etcd'
ALSO='{name: tls-private-key-file, value: ""}' off tls-cert-file '' 'no client trusts'
