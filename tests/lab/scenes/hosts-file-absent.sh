# The runtime copies /etc/hosts into every pod, and there is none.
on 1 rm /etc/hosts
ENDPOINT=$(address 1):6443 init_file; must_fail /etc/hosts node 1
