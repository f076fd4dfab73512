# A misspelt driver counts as cgroupfs, and the runtime uses systemd.
# containerd 1.6
KUBELET='cgroupDriver: Systemd' init_file; must_fail 'cgroup.?driver' node 1
