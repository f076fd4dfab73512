# The kubelet uses systemd and containerd 1.6 cgroupfs. On cgroup v1 that runs.
# containerd 1.6
[ "$(stat -fc %T /sys/fs/cgroup)" = tmpfs ] || give_up "it needs cgroup v1"
runtime 1 's/SystemdCgroup = true/SystemdCgroup = false/'
init_file; must_pass node 1
