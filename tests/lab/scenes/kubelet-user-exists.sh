# The host has a user kubelet: with the range that useradd gives, and with no getsubids. At last the range fits.
user() { on 1 "echo kubelet:x:1000:1000::/:/bin/false >>/etc/passwd; echo kubelet:$1 | tee /etc/subuid >/etc/subgid"; }
init_file
user 100000:65536; fails 'multiples of 65536'
user 65536:7208960; on 1 rm /usr/bin/getsubids; fails getsubids
user 65536:7208960; must_pass node 1
