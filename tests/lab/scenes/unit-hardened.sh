# The kubelet's unit has settings from a hardening guide: one that hides its mounts, and then those that do no harm.
init_file
printf '[Service]\nPrivateTmp=yes\n' | unit 1; must_fail 'PrivateTmp' node 1
fresh 1; printf '[Service]\nWorkingDirectory=/opt/kubelet\n' | unit 1; must_fail /opt/kubelet node 1
fresh 1; printf '[Service]\nPrivateTmp=yes\nPrivateTmp=no\nNoNewPrivileges=yes\nWorkingDirectory=/var/lib/kubelet\n' | unit 1; must_pass node 1
