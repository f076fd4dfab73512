# A directory is a link to a disk that is not mounted: the kubelet's, and then etcd's. At last the disk is there.
linked() { on 1 "mkdir -p /var/lib && rm -rf $1 && ln -s /data/$2 $1"; }
NODE='kubeletExtraArgs: [{name: root-dir, value: /var/lib/pods}]' init_file
linked /var/lib/pods pods; must_fail 'KubeletDirectories .*/data/pods' node 1
fresh 1; linked /var/lib/etcd etcd; must_fail 'WritableDirectories .*/data/etcd' node 1
fresh 1; linked /var/lib/pods pods; linked /var/lib/etcd etcd; on 1 mkdir -p /data/pods /data/etcd; must_pass node 1
