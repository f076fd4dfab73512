# A first node, a second control plane and a worker: each passes, and then really starts.
# nodes 3
# sample yes
PROVE=
init_file; must_pass node 1; cluster
join_file 3; must_pass node 3; join 3
join_file 2 control-plane; PROVE=1 must_pass node 2
