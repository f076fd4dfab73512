# A place that kubeadm or a pod writes to is full, is a directory, or cannot be made.
init_file
on 1 'mount -t tmpfs -o size=4k tmpfs /etc/kubernetes && cat /dev/zero >/etc/kubernetes/filler'; fails 'is full'
on 1 'mkdir /var/log/pods && mount -t tmpfs -o nr_inodes=1 tmpfs /var/log/pods'; fails 'no free inode'
on 1 mkdir -p /var/lib/kubelet/config.yaml; fails config.yaml
on 1 'rm -rf /lib/modules && mount -o remount,bind,ro /usr'
CLUSTER='controllerManager: {extraArgs: [{name: flex-volume-plugin-dir, value: /opt/flex}]}' init_file; must_fail /lib/modules node 1
