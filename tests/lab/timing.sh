# Times preflight beside kubeadm's on real nodes, for BenchmarkRealNodes. Each result is "right STEP OURS THEIRS", in microseconds.
# nodes 3

# turns runs on a node. It prints the median time of each of two commands, which take turns and must pass.
turns() {
  local i side start
  for ((i = 0; i < 21; i++)); do
    for side in 1 2; do
      start=${EPOCHREALTIME/./}
      ${!side} >/shared/why 2>&1 || return
      echo $((${EPOCHREALTIME/./} - start)) >>"/run/times$side"
    done
  done
  for side in 1 2; do sort -n "/run/times$side" | sed -n 11p && rm "/run/times$side"; done
}

# race STEP N OURS THEIRS
race() {
  local times
  times=$(on "$2" "$(declare -f turns); turns 'kubeadm-lint preflight $3' 'kubeadm $4'") || give_up "$1 does not pass:"
  result "right $1 $times"
}

init_file; race init 1 '--config /shared/node1.yaml' 'init phase preflight --config /shared/node1.yaml'
cluster
join_file 2 control-plane; race control-plane-join 2 '--config /shared/node2.yaml' 'join phase preflight --config /shared/node2.yaml'
join_file 3; race join 3 '--config /shared/node3.yaml' 'join phase preflight --config /shared/node3.yaml'
join 3; works || give_up "the cluster does not work"
race upgrade-node 3 "--operation upgrade-node --kubernetes-version $VERSION" 'upgrade node phase preflight'
race upgrade-node-of-a-control-plane 1 "--operation upgrade-node --kubernetes-version $VERSION" 'upgrade node phase preflight'
