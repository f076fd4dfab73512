# etcd's disk cannot hold its log.
on 1 'mkdir -p /var/lib/etcd && mount -t tmpfs -o size=50m tmpfs /var/lib/etcd'
init_file; must_fail 'etcd does not start' node 1
