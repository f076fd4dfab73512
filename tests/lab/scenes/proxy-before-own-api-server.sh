# The kubelet's unit names a proxy that is down, first for all addresses and then for all but the node's.
proxied() { printf '[Service]\nEnvironment=HTTPS_PROXY=http://%s:3128 NO_PROXY=%s\n' "$LAB_BRIDGE" "$1" | unit 1; }
init_file
proxied localhost; must_fail 'proxy .*:3128' node 1
fresh 1; proxied "node1,$(address 1)"; must_pass node 1
