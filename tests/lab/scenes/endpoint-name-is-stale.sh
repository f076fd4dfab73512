# The endpoint is the host's name, for which /etc/hosts still has an earlier address.
on 1 "sed -i s/$(address 1)/${LAB_BRIDGE}9/ /etc/hosts"
init_file; must_fail 'ControlPlaneEndpoint .*resolves to' node 1
