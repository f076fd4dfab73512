# The file asks for the global address of the loopback interface, which has none at first.
init_file; sed -i "s/advertiseAddress: \"[^\"]*\"/advertiseAddress: 127.0.0.1/" "$LAB_SHARED/node1.yaml"
must_fail 'loopback interface' node 1
on 1 ip address add 198.51.100.7/32 dev lo
must_pass node 1
