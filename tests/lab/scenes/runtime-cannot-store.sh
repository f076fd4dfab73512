# containerd is ready, and cannot make a container: its root is read-only, its state is full, or its unit hides new mounts or the cgroups. A namespace that follows the host's works.
mounts() { printf '[Service]\n%s\n' "$1" | put 1 /etc/systemd/system/containerd.service.d/site.conf; on 1 systemctl daemon-reload; runtime 1 ''; }
init_file
on 1 'mount --bind /var/lib/containerd /var/lib/containerd && mount -o remount,bind,ro /var/lib/containerd'; fails read-only
on 1 'systemctl stop containerd; mount -t tmpfs -o size=64k tmpfs /run/containerd'; runtime 1 ''; on 1 'cat /dev/zero >/run/containerd/filler'; fails /run/containerd
mounts MountFlags=private; fails MountFlags
mounts ProtectControlGroups=yes; fails ProtectControlGroups
mounts PrivateTmp=yes; must_pass node 1
