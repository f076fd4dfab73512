# No machine has the address of controlPlaneEndpoint, and nothing on the hosts can bring it up.
ENDPOINT=192.0.2.99:6443; init_file; must_fail 'EndpointReachable .*192\.0\.2\.99' fleet
