# What a scene is set with. A scene runs inside "lab run", breaks something, and calls must_fail or must_pass. See docs/lab.md.
VERSION=$(kubeadm version -o short | cut -d- -f1)
TOKEN=abcdef.0123456789abcdef
KEY=$(printf 'ab%.0s' {1..32})
PKI=/etc/kubernetes/pki
. "${BASH_SOURCE%/*}/real.sh"
. "${BASH_SOURCE%/*}/verdict.sh"

on() { lab on "node$1" bash -c "${*:2}"; }
put() { lab on "node$1" install -D -m 644 /dev/stdin "$2"; }
fresh() { rm -f "/run/started/$1" && lab fresh "node$1"; }
address() { echo "$LAB_BRIDGE$1"; }
kube() { lab on node1 kubectl --request-timeout=20s "$@"; }
etcdctl() { on 1 "etcdctl --endpoints node1:2379 --command-timeout 20s --cacert $PKI/etcd/ca.crt --cert $PKI/etcd/server.crt --key $PKI/etcd/server.key $*"; }
drop() { on "$1" "for tables in iptables ip6tables; do \$tables -I INPUT ! -i lo -p tcp --dport $2 -j DROP; done"; }
runtime() { on "$1" "sed -i '$2' /etc/containerd/config.toml && systemctl restart containerd && sleep 2"; }
unit() { put "$1" /etc/systemd/system/kubelet.service.d/20-site.conf && on "$1" systemctl daemon-reload; }

# nat N ADDRESS gives a node an interface nat0 that leads nowhere, with the default route, as a desktop hypervisor does.
nat() {
  on "$1" "ip link add nat0 up type veth peer name nat1 && ip link set nat1 up && ip address add $2/24 dev nat0 && ip route replace default via ${2%.*}.254 dev nat0"
}

# eventually COMMAND... repeats a command until it succeeds.
eventually() {
  local end=$((SECONDS + 180))
  until "$@"; do
    ((SECONDS < end)) || give_up "it never came to pass: $*"
    sleep 1
  done
}

# They are short, for a kubeadm that is to fail. "start" takes them out where it is to succeed.
timeouts() {
  echo "timeouts: {controlPlaneComponentHealthCheck: 60s, kubeletHealthCheck: 30s, kubernetesAPICall: 30s, etcdAPICall: 30s, tlsBootstrap: 40s, discovery: 15s}"
}

# init_file writes node1's file. INIT, NODE, CLUSTER and KUBELET add lines; ENDPOINT and NETWORKING replace values.
init_file() {
  local networking="podSubnet: 10.244.0.0/16"
  [ "$LAB_NETWORK" != ipv6 ] || networking="podSubnet: 'fd00:10:244::/56', serviceSubnet: 'fd00:10:96::/112'"
  cat >"$LAB_SHARED/node1.yaml" <<END
apiVersion: kubeadm.k8s.io/v1beta4
kind: InitConfiguration
bootstrapTokens: [{token: $TOKEN}]
certificateKey: $KEY
localAPIEndpoint: {advertiseAddress: "$(address 1)"}
$(timeouts)
nodeRegistration:
  criSocket: unix:///run/containerd/containerd.sock
  ${NODE:-}
${INIT:-}
---
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
kubernetesVersion: $VERSION
controlPlaneEndpoint: "${ENDPOINT-node1:6443}"
networking: {${NETWORKING:-$networking}}
${CLUSTER:-}
---
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
${KUBELET:-}
END
}

# join_file N [control-plane] writes a joining node's file. TOKEN, KEY, HASH and ENDPOINT replace the right values.
join_file() {
  local hash
  hash=$(on 1 cat $PKI/ca.crt | openssl x509 -pubkey -noout | openssl pkey -pubin -outform der | sha256sum | cut -c1-64)
  cat >"$LAB_SHARED/node$1.yaml" <<END
apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
discovery:
  bootstrapToken: {apiServerEndpoint: "${ENDPOINT:-node1:6443}", token: $TOKEN, caCertHashes: ["sha256:${HASH:-$hash}"]}
$(timeouts)
nodeRegistration:
  criSocket: unix:///run/containerd/containerd.sock
  ${NODE:-}
${2:+controlPlane: {certificateKey: \"$KEY\", localAPIEndpoint: {advertiseAddress: \"$(address "$1")\"\}\}}
END
}

join() { join_file "$@" && start "$1" >/dev/null || give_up "node$1 did not join"; }

# cluster makes node1 a control plane whose token is signed, unless UNSIGNED is set, and whose node is Ready.
cluster() {
  lab network
  init_file && start 1 >/dev/null || give_up "init failed"
  network
  eventually settled
}

settled() {
  { [ -n "${UNSIGNED:-}" ] || kube -n kube-public get cm cluster-info -o yaml | grep -q jws-; } &&
    kube -n kube-system get pod kube-apiserver-node1 >/dev/null 2>&1 &&
    { on 1 test ! -e /etc/kubernetes/manifests/etcd.yaml || kube -n kube-system get pod etcd-node1 >/dev/null 2>&1; } &&
    kube get node node1 | grep -qw Ready
}

network() {
  lab network
  # The lab's CoreDNS is older than kubeadm's.
  kube -n kube-system get cm coredns -o yaml | sed '/ disable /d' | kube replace -f - >/dev/null
}

# new_kubeadm N installs the next release's kubeadm and images, as before an upgrade. new_kubelet N follows it.
new_kubeadm() {
  new_program "$1" kubeadm
  on "$1" ctr -n k8s.io images import - <"$LAB_HOME/$LAB_NEXT/images.tar" >/dev/null
  VERSION=$(on "$1" kubeadm version -o short | cut -d- -f1)
}
new_kubelet() { new_program "$1" kubelet && on "$1" systemctl restart kubelet; }
new_program() { on "$1" "rm /usr/local/bin/$2; install /dev/stdin /usr/local/bin/$2" <"$LAB_HOME/$LAB_NEXT/bin/$2"; }

# registry [tls] [password] serves an empty registry on the bridge, at $REGISTRY.
# With "tls" its certificate is /shared/registry.crt. With "password" it admits only lab:secret.
registry() {
  local settings=()
  REGISTRY=$LAB_BRIDGE:5000 push_options=(--plain-http)
  [ "$LAB_NETWORK" != ipv6 ] || REGISTRY=[$LAB_BRIDGE]:5000
  if [[ $* == *tls* ]]; then
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=registry -keyout /run/registry.key -out "$LAB_SHARED/registry.crt" \
      -addext "subjectAltName=IP:$LAB_BRIDGE,DNS:registry.example,DNS:registry.k8s.io" 2>/dev/null
    settings+=(REGISTRY_HTTP_TLS_KEY=/run/registry.key "REGISTRY_HTTP_TLS_CERTIFICATE=$LAB_SHARED/registry.crt") push_options=(--skip-verify)
  fi
  if [[ $* == *password* ]]; then
    perl -e 'print "lab:", crypt("secret", q($2b$04$) . "." x 22)' >/run/htpasswd
    settings+=(REGISTRY_AUTH=htpasswd REGISTRY_AUTH_HTPASSWD_REALM=lab REGISTRY_AUTH_HTPASSWD_PATH=/run/htpasswd) push_options+=(--user lab:secret)
  fi
  echo '{version: 0.1, storage: {filesystem: {rootdirectory: /run/registry}}, http: {addr: ":5000"}}' >/run/registry.yaml
  env "${settings[@]}" docker-registry serve /run/registry.yaml >/run/registry.log 2>&1 &
  eventually grep -q 'listening on' /run/registry.log
}

# publish NAME [PATH] copies node1's image of that name, such as etcd, to the registry, by default at its path in registry.k8s.io.
publish() {
  local image
  image=$(on 1 ctr -n k8s.io images ls -q | grep -m1 "^registry.k8s.io/.*$1:")
  lab on node1 ctr -n k8s.io images push "${push_options[@]}" "$REGISTRY/${2:-${image#*/}}" "$image" >/dev/null || give_up "$1 was not published"
}

# Scenes that run side by side have the same addresses, so each needs its own ssh connections.
export ANSIBLE_SSH_CONTROL_PATH_DIR=/run/ssh-control ANSIBLE_NOCOLOR=1 LC_ALL=C.UTF-8

# inventory starts sshd on every node and lists them; the first CONTROL_PLANES (default 1) are control planes.
inventory() {
  local i
  [ -e /run/key ] && return
  ssh-keygen -q -t ed25519 -N '' -f /run/key
  for ((i = 1; i <= LAB_NODES; i++)); do
    put $i /etc/ssh/authorized_keys </run/key.pub
    on $i "mkdir -p /run/sshd /etc/ssh; ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/key
      /usr/sbin/sshd -f /dev/null -h /etc/ssh/key -o UsePAM=no -o StrictModes=no -o AuthorizedKeysFile=/etc/ssh/authorized_keys -o 'Subsystem sftp internal-sftp'"
    ((i <= ${CONTROL_PLANES:-1})) && echo '[kube_control_plane]' || echo '[kube_node]'
    echo "node$i ansible_host=$(address $i) ip=$(address $i) $([ ! -e "$LAB_SHARED/node$i.yaml" ] || echo "kubeadm_lint_config=/shared/node$i.yaml")"
  done >/run/hosts.ini
  cat >>/run/hosts.ini <<END
[kube_node]
[all:vars]
ansible_ssh_private_key_file=/run/key
ansible_ssh_common_args=-o UserKnownHostsFile=/dev/null -o StrictHostKeyChecking=no -o LogLevel=error
ansible_python_interpreter=/usr/bin/python3
ansible_become=false
kube_version=$VERSION
END
}

# forget N NAME removes an image, such as etcd, from a node.
forget() { on "$1" "ctr -n k8s.io images rm \$(ctr -n k8s.io images ls | awk '\$1 ~ \"/$2:\" { digest = \$3 } { all[\$1] = \$3 } END { for (name in all) if (all[name] == digest) print name }')" >/dev/null; }

# registries N LINES sets keys of containerd's table "registry", for whose name @ stands.
registries() {
  local plugin=io.containerd.grpc.v1.cri
  on "$1" grep -q 'version.=.2' /etc/containerd/config.toml || plugin=io.containerd.cri.v1.images
  printf '[plugins."%s".registry]\n%s\n' $plugin "${2//@/plugins.\"$plugin\".registry}" | on "$1" 'cat >>/etc/containerd/config.toml' && runtime "$1" ''
}

# credential_provider N gives a node's kubelet a provider of registry credentials, whose program is to be /opt/providers/none.
credential_provider() {
  put "$1" /opt/providers/config.yaml <<END
apiVersion: kubelet.config.k8s.io/v1
kind: CredentialProviderConfig
providers: [{name: none, apiVersion: credentialprovider.kubelet.k8s.io/v1, matchImages: [registry.example], defaultCacheDuration: 1h}]
END
  echo 'KUBELET_EXTRA_ARGS=--image-credential-provider-config=/opt/providers/config.yaml --image-credential-provider-bin-dir=/opt/providers' |
    put "$1" /etc/default/kubelet
}

# api FLAG VALUE writes node1's file with one flag of the API server, and patch TARGET TEXT writes it with one patch.
api() { CLUSTER="apiServer: {extraArgs: [{name: $1, value: \"$2\"}]}" init_file; }
patch() { on 1 rm -rf /etc/patches; put 1 "/etc/patches/$1.yaml" <<<"$2"; INIT='patches: {directory: /etc/patches}' init_file; }

# fails PATTERN is one of a scene's several faults of node1. The next gets a new machine.
fails() { must_fail "$1" node 1; fresh 1; }
