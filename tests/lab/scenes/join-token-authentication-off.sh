# The API server accepts no bootstrap token.
# nodes 2
CLUSTER='apiServer: {extraArgs: [{name: enable-bootstrap-token-auth, value: "false"}]}' cluster
join_file 2; must_fail 'token authentication is off' node 2
