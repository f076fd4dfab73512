# Both hosts have the same NAT address on their default route, and no setting names another, so the API server advertises it.
# nodes 2
nat 1 10.0.2.15; nat 2 10.0.2.15
ENDPOINT='' init_file; sed -i /^localAPIEndpoint/d "$LAB_SHARED/node1.yaml"
must_fail 'AddressReachable .*10\.0\.2\.15 \(nat0\)' fleet
