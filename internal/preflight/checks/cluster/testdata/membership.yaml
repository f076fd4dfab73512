- case: a member
  files: &joined {/etc/kubernetes/kubelet.conf: ""}
  facts: {membership: {answer: 4, name: node1, kubeletRuns: true}}
  want: ["pass Membership: a working member"]
- {case: a stopped kubelet, files: *joined, facts: {membership: {answer: 4}}, want: ["warn Membership: does not listen"]}
- {case: leftovers, files: *joined, facts: {membership: {error: no certificate}}, want: ["warn Membership: is no working member of a cluster: no certificate"]}
