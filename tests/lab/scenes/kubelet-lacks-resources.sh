# The kubelet is set up for another machine: for a CPU that this one lacks, and for swap limits on cgroup v1.
KUBELET='reservedSystemCPUs: "0,999"' init_file; must_fail reservedSystemCPUs node 1
if on 1 test ! -e /sys/fs/cgroup/cgroup.controllers; then
  fresh 1
  KUBELET='memorySwap: {swapBehavior: LimitedSwap}' init_file; must_fail LimitedSwap node 1
fi
