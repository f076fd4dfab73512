# A template has left the second name server's line without its address.
on 1 'echo nameserver >>/etc/resolv.conf'
init_file; must_fail 'no address' node 1
