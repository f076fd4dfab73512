# The kubelet's unit withholds what it needs: mounting, the network, memory. Then the same settings leave it enough.
service() { printf '%s\n' '[Service]' "$@" | unit 1; }
init_file
service 'Environment=PATH=$PATH:/opt/bin'; fails 'program mount'
service CapabilityBoundingSet=CAP_NET_BIND_SERVICE; fails CapabilityBoundingSet
service SystemCallFilter=@system-service; fails SystemCallFilter
service RestrictAddressFamilies=AF_UNIX; fails RestrictAddressFamilies
service 'RestrictAddressFamilies=AF_INET AF_INET6 AF_NETLINK'; fails RestrictAddressFamilies
service PrivateNetwork=yes; fails PrivateNetwork
service MemoryMax=11M; fails MemoryMax
service Type=oneshot; fails oneshot
service Environment=PATH=/opt/bin:/usr/sbin:/usr/bin CapabilityBoundingSet=~CAP_SYS_TIME 'SystemCallFilter=@system-service @mount' \
  'RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK' MemoryMax=1G
must_pass node 1
