# Our verdict on a scene, and its proof. Each must_* adds a line to /run/results, which starts with "right" or "WRONG".
. "${BASH_SOURCE%/*}/kubespray.sh"

result() { echo "$*" | tr -s '\n ' ' ' | cut -c1-900 | sed 's/ $//' >>/run/results; }
give_up() { result "WRONG: the scene could not be set: $* $(cat "$LAB_SHARED/why" 2>/dev/null)"; exit 1; }
command_not_found_handle() { result "WRONG: the scene calls $1, which does not exist"; return 127; }

# ask STEP prints what kubeadm-lint holds against a step, and fails if it would stop the user.
# The steps: "node N" (its init or join), "upgrade N", "fleet" (the preflight playbook on all nodes) and "kubespray".
ask() {
  local status=0 failures='(.checks[]? | select(.status == "fail")), (.findings[]? | select(.severity == "error")), (.problems[]? | select(.level != "warning"))'
  case $1 in
  node) on "$2" "kubeadm-lint preflight --config /shared/node$2.yaml --format json" >/run/answer || status=$? ;;
  upgrade)
    on "$2" "kubeadm-lint preflight --operation upgrade-$([ "$2" = 1 ] && echo apply || echo node) --kubernetes-version $VERSION --format json" >/run/answer || status=$?
    [ "$2" != 1 ] || on 1 "kubeadm-lint upgrade-check --target $VERSION --format json" >>/run/answer || status=$((status ? status : $?)) ;;
  kubespray) ask_kubespray "${@:2}"; return ;;
  fleet)
    inventory
    ansible-playbook -i /run/hosts.ini kubeadm_lint.core.preflight 2>&1 | cat >/run/answer
    grep -q 'node1 *: ok' /run/answer && ! grep -q 'unreachable=[1-9]' /run/answer || { cat /run/answer >&2; return 2; }
    grep -E '^ *"?fail ' /run/answer
    ! grep -q 'failed=[1-9]' /run/answer
    return ;;
  esac
  jq -r "$failures | [.name, .rule, .path, .message, .remedy, .hint] | map(values) | join(\" \")" /run/answer
  return $status
}

# warnings STEP prints the warnings of the last answer.
warnings() {
  [[ $1 != fleet && $1 != kubespray ]] || { grep -E '^ *"?warn ' /run/answer; return; }
  jq -r '(.checks[]? | select(.status == "warn")), (.findings[]? | select(.severity == "warning")), (.problems[]? | select(.level == "warning"))
    | [.name, .rule, .path, .message, .remedy, .hint] | map(values) | join(" ")' /run/answer
}

# conclude FAULT REALLY STEP records a verdict, which is wrong if there is a FAULT, or if the step does not do as REALLY says.
conclude() {
  local fault=$1 real=works notes='' BROKEN=''
  if [ -n "${PROVE:-}" ]; then
    [ "$2" = works ] || BROKEN=1
    if [ -n "${COMPARE:-}" ]; then
      kubeadm_preflight "${@:3}" && notes="kubeadm's preflight passes; " || notes="kubeadm's preflight stops; "
    fi
    : >"$LAB_SHARED/why"
    for_real "${@:3}" || real=breaks
    [ $real = "$2" ] || fault="${fault:+$fault; }the scene is mislabelled"
    notes+="really $real"
    [ $real = works ] || [ ! -s "$LAB_SHARED/why" ] || notes+=": $(<"$LAB_SHARED/why")"
  fi
  result "${fault:+WRONG: }${fault:-right} (${*:3})${notes:+ [$notes]}"
}

# must_fail PATTERN STEP: a failure has to match the pattern, so that a stop for another reason does not count.
must_fail() {
  local said fault=''
  said=$(ask "${@:2}")
  case $? in
  0) fault=passed ;;
  1) grep -qiE -- "$1" <<<"$said" || fault="stopped for another reason: ${said:0:200}" ;;
  *) fault="could not run" ;;
  esac
  echo "$said"
  conclude "$fault" breaks "${@:2}"
}

must_pass() { must_warn '' "$@"; }

# must_warn PATTERN STEP: the step passes, with a warning that matches.
must_warn() {
  local said fault=''
  said=$(ask "${@:2}")
  case $? in
  0) said=$(warnings "$2"); grep -qiE -- "$1" <<<"$said" || fault="no warning matches $1" ;;
  1) fault="false failure: ${said:0:200}" ;;
  *) fault="could not run" ;;
  esac
  echo "$said"
  conclude "$fault" works "${@:2}"
}

# finish prints the results, after the nodes' logs if one is wrong.
finish() {
  local i
  [ -s /run/results ] || result "WRONG: the scene took no verdict"
  if grep -q ^WRONG /run/results; then
    for ((i = 1; i <= LAB_NODES; i++)); do on $i 'tail -n 8 /var/log/{kubelet,containerd}.log /var/log/pods/*/*/*.log' 2>/dev/null | cut -c1-400 | sed "s/^/node$i: /"; done
  fi
  sed 's/^/RESULT /' /run/results
}
trap finish EXIT
