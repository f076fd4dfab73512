# Docker has made a directory in the place of the lock that kube-proxy mounts.
on 1 'rm -f /run/xtables.lock; mkdir /run/xtables.lock'
init_file; must_fail xtables.lock node 1
