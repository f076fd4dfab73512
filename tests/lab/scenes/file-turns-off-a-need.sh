# The API server starts, but without something that kubeadm or its add-ons need.
off() { CLUSTER="apiServer: {extraArgs: [{name: $1, value: \"$2\"}]}" init_file; must_fail "$3" node 1; [ -z "${PROVE:-}" ] || fresh 1; }
off allow-privileged false privileged
off runtime-config apps/v1=false apps/v1
off disable-admission-plugins ServiceAccount token
off runtime-config rbac.authorization.k8s.io/v1=false rbac
