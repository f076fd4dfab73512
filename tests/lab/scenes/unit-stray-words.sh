# A word in the kubelet's environment file is no flag.
init_file
echo 'KUBELET_EXTRA_ARGS="--max-pods=100" # the default is too many' | put 1 /etc/default/kubelet
must_fail 'is no flag' node 1
fresh 1
printf 'KUBELET_EXTRA_ARGS="--max-pods=100 \\\r\n--v=1"\r\n' | put 1 /etc/default/kubelet
must_fail 'carriage return' node 1
