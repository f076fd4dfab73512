# Both hosts have the same NAT address on their default route, and the cluster uses their other addresses.
# nodes 2
nat 1 10.0.2.15; nat 2 10.0.2.15
init_file; must_pass fleet
