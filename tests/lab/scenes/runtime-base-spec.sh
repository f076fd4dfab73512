# The file of all containers' limits asks for more open files than the kernel gives, and then for fewer.
limit() {
  on 1 "ctr oci spec | jq '.process.rlimits[0] += {hard: $1, soft: $1}' >/etc/containerd/base.json"
  runtime 1 's|^runtime_type.*|&\nbase_runtime_spec = "/etc/containerd/base.json"|'
}
init_file
limit $(($(</proc/sys/fs/nr_open) + 1)); fails nr_open
limit 1024; must_pass node 1
