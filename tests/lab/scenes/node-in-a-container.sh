# The node is a container that withholds what the kubelet needs: the kernel's log, and then the right to set its tunables.
init_file
on 1 ln -sf /dev/console0 /dev/kmsg; must_fail 'KernelLog' node 1
fresh 1; on 1 'echo 0 >/proc/sys/kernel/panic && mount -o remount,bind,ro /proc/sys/kernel/panic'; must_fail 'KernelTunables kernel\.panic' node 1
