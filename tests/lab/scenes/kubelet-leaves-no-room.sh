# The reservation leaves less CPU than the static pods request.
KUBELET="kubeReserved: {cpu: $(($(nproc --all) * 1000 - 300))m}" init_file; must_fail 'request 650m' node 1
