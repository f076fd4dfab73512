# The host's resolver file names no server, as on some machines with no way out.
put 1 /etc/resolv.conf </dev/null
init_file; must_fail 'names no server' node 1
