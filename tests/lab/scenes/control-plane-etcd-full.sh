# etcd's database nears its quota, and then reaches it.
# nodes 2
CLUSTER='etcd: {local: {extraArgs: [{name: quota-backend-bytes, value: "33554432"}]}}' cluster
join_file 2 control-plane
fill() { head -c 1000000 /dev/urandom | base64 -w0 | head -c 1000000 | etcdctl put "/filler/$((++filled))" >/dev/null; }
size() { etcdctl endpoint status -w json | jq '.[0].Status.dbSize'; }
while (($(size) < 27000000)); do fill; done
PROVE= must_warn 'of its quota of 32 MiB' node 2
full() { fill; etcdctl alarm list | grep -q NOSPACE; }
eventually full
PROVE= must_warn NOSPACE node 1; PROVE= must_fail NOSPACE upgrade 1
must_fail NOSPACE node 2
