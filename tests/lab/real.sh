# What kubeadm really does. Where a failure is expected, the first sure sign of it ends the wait.

# doomed STRIKES runs on a node. It prints why the node will not come up, once something has failed more than STRIKES times.
doomed() {
  local logs=(/var/log/pods/kube-system_*/*/"$1".log)
  if [ -e /run/kubelet-exits ] && (($(wc -l </run/kubelet-exits) > $1)); then
    echo "the kubelet keeps exiting: $(grep -E '^[EF][0-9]{4} |^[Ee]rror|^panic:' /var/log/kubelet.log | tail -1)"
  elif [ -e "${logs[0]}" ]; then
    logs=${logs%/*}
    echo "${logs##*/} keeps exiting: $(cat "$logs"/*.log | tail -1 | cut -d' ' -f4-)"
  else
    awk -v strikes="$1" '/Error syncing pod.*(CreatePodSandboxError|ErrImage|ImagePullBackOff|CreateContainer|RunContainerError)/ && ++seen[$NF] >= strikes {
      sub(/.* err=/, "a pod does not start: "); print; found = 1; exit } END { exit !found }' /var/log/kubelet.log 2>/dev/null
  fi
}

# watch STRIKES COMMAND... runs on a node, and ends the command when the node is doomed.
watch() {
  local drop_in=/run/systemd/system/kubelet.service.d/99-lab.conf status
  # kubeadm reloads systemd before it starts the kubelet.
  install -D -m 644 /dev/stdin $drop_in <<-'END'
	[Service]
	RestartSec=1
	ExecStopPost=/bin/sh -c '[ $SERVICE_RESULT = success -o ! -e /var/lib/kubelet/config.yaml ] || echo >>/run/kubelet-exits'
	END
  "${@:2}" 2>&1 &
  while kill -0 $! 2>/dev/null; do
    doomed "$1" >/shared/why && kill $!
    sleep 0.5
  done
  wait $!
  status=$?
  rm $drop_in && systemctl daemon-reload
  return $status
}

strikes() { if [ -n "${BROKEN:-}" ]; then echo 2; else echo 4; fi; }

# start N runs the node's init or join.
start() {
  local file=/shared/node$1.yaml verb=join
  install -D /dev/null "/run/started/$1"
  [ "$1" != 1 ] || verb='init --upload-certs'
  if [ -z "${BROKEN:-}" ]; then
    grep -vxF "$(timeouts)" "$LAB_SHARED/node$1.yaml" >"$LAB_SHARED/patient$1.yaml"
    file=/shared/patient$1.yaml
  fi
  on "$1" "$(declare -f doomed watch); watch $(strikes) timeout 400 kubeadm $verb --config $file --ignore-preflight-errors=all" >/run/kubeadm.log && return
  [ -s "$LAB_SHARED/why" ] || { grep -m1 -oP '^error:? (error )?\K.*' /run/kubeadm.log || tail -1 /run/kubeadm.log; } >"$LAB_SHARED/why"
  cat /run/kubeadm.log >&2
  return 1
}

# works tells whether every node is Ready, every pod runs, and the API server reaches every kubelet.
works() {
  local end=$((SECONDS + 240)) i
  [ -z "${BROKEN:-}" ] || end=$((SECONDS + 75))
  network
  while unwell >"$LAB_SHARED/why"; do
    for ((i = 1; i <= LAB_NODES; i++)); do
      on $i "$(declare -f doomed); doomed $(strikes)" >/run/doom && cp /run/doom "$LAB_SHARED/why" && end=0
    done
    ((SECONDS < end)) || { kube get nodes,pods -A; return 1; }
    sleep 2
  done
}

# takes_pods is "works" for a scene about a full disk. CoreDNS may get its place before the kubelet has first measured the disk, and is never evicted.
takes_pods() {
  works && sleep 30 || return
  ! kube get nodes -o 'jsonpath={..taints}' | grep -o 'node.kubernetes.io/disk-pressure' >"$LAB_SHARED/why"
}

# unwell prints one thing that does not work yet.
unwell() {
  local all node
  all=$(kube get nodes,pods -A --no-headers 2>&1) || { tail -1 <<<"$all"; return 0; }
  grep -m1 -E ' (NotReady|Unknown|0/1) ' <<<"$all" && return
  # A join ends well once the kubelet has its certificate, whether or not it goes on to register.
  (($(grep -c ^node/ <<<"$all") >= $(find /run/started -type f | wc -l))) || { echo "a node has not registered"; return 0; }
  grep -q coredns <<<"$all" || { echo "there is no CoreDNS pod"; return 0; }
  for node in $(grep -oP '^node/\K\S+' <<<"$all"); do
    kube get --raw "/api/v1/nodes/$node/proxy/healthz" 2>&1 >/dev/null || return 0
  done
  return 1
}

# upgrade_control_plane runs the phase of node1's upgrade that replaces its static pods.
upgrade_control_plane() {
  on 1 "set -o pipefail; timeout 150 kubeadm upgrade apply phase control-plane --config /dev/stdin 2>&1 | { grep -m1 ^error; cat >/dev/null; } >/shared/why" <<END
apiVersion: kubeadm.k8s.io/v1beta4
kind: UpgradeConfiguration
apply: {kubernetesVersion: $VERSION, forceUpgrade: true}
timeouts: {etcdAPICall: 15s}
END
}

# A scene may define its own kubeadm_preflight or for_real.
kubeadm_preflight() {
  case $1 in
  node) on "$2" "timeout 90 kubeadm $([ "$2" = 1 ] && echo init || echo join) phase preflight --config /shared/node$2.yaml" ;;
  upgrade) on "$2" "timeout 90 kubeadm upgrade $([ "$2" = 1 ] && echo apply || echo node) phase preflight --config /dev/stdin" <<END ;;
apiVersion: kubeadm.k8s.io/v1beta4
kind: UpgradeConfiguration
apply: {kubernetesVersion: $VERSION, forceUpgrade: true, ignorePreflightErrors: [CreateJob]}
timeouts: {kubernetesAPICall: 15s}
END
  fleet) kubeadm_preflight node 1 ;;
  esac
}
for_real() {
  local i
  case $1 in
  node) start "$2" && works ;;
  upgrade) kubeadm_preflight "$@" ;;
  fleet)
    start 1 || return
    for ((i = 2; i <= LAB_NODES; i++)); do
      join_file $i $( ((i > ${CONTROL_PLANES:-1})) || echo control-plane) && start $i || return
    done
    works ;;
  esac
}
