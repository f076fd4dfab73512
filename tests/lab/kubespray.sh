# The step "kubespray": the playbook of that name on all nodes, with the sample inventory's variables.
# It works in the project's stand-in for kubespray, or in the checkout that KUBESPRAY_DIR names.
STAND_IN=${BASH_SOURCE%/*}/../kubespray/testdata/standin.txtar

# variables [HOST] adds its input to the variables of the cluster, or of one host.
variables() { install -D -m 644 /dev/stdin "/run/variables/$([ -n "${1:-}" ] && echo "host_vars/$1" || echo group_vars/k8s_cluster)/scene.yml"; }

# ask_kubespray [ARGUMENT...] prints the failures of the summary. WANTED is kube_version, if that is not the nodes'.
ask_kubespray() {
  local dir=${KUBESPRAY_DIR:-/run/kubespray}
  [ -d "$dir" ] || awk '/^-- .* --$/ { file = "/run/kubespray/" $2; system("install -D /dev/null " file); next } file { print > file }' "$STAND_IN"
  inventory
  rm -rf /run/inventory /run/report.json && cp -rL "$dir/inventory/sample" /run/inventory && mkdir -p /run/variables && cp -r /run/variables/. /run/inventory
  sed "s/ kubeadm_lint_config=.*//; s/^kube_version=.*/kube_version=${WANTED:-${VERSION#v}}/; 1i [etcd:children]\nkube_control_plane" /run/hosts.ini >/run/inventory/inventory.ini
  (cd "$dir" && ANSIBLE_CACHE_PLUGIN=memory ansible-playbook -i /run/inventory/inventory.ini kubeadm_lint.core.kubespray -e kubeadm_lint_report_file=/run/report.json "$@") 2>&1 | cat >/run/answer
  sed -n '/TASK .Summary/,/^}/p' /run/answer >&2
  jq -e '.error == null and .preflight_error == null' /run/report.json >/dev/null || { cat /run/answer >&2; return 2; }
  grep -E '^ *"(fail |.*: error: )' /run/answer
  jq -e .passed /run/report.json >/dev/null
}
