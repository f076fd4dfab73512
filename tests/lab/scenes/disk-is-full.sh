# The kubelet's disk is past its eviction threshold. Then the threshold is lower.
for_real() { start 1 && takes_pods; }
small() { on 1 'mkdir -p /var/lib/kubelet && mount -t tmpfs -o size=200m tmpfs /var/lib/kubelet && fallocate -l 190m /var/lib/kubelet/ballast'; }
small; init_file; must_fail 'nodefs\.available' node 1
fresh 1; small; KUBELET='evictionHard: {nodefs.available: 1%}' init_file; must_pass node 1
