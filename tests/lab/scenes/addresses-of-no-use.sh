# The advertise address is another host's, and then the endpoint has a name that does not resolve.
init_file; sed -i s/192.0.2.11/192.0.2.99/ "$LAB_SHARED/node1.yaml"; must_fail '192\.0\.2\.99' node 1
fresh 1; ENDPOINT=api.invalid:6443 init_file; must_fail 'api\.invalid' node 1
