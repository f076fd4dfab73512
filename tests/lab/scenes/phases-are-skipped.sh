# skipPhases leaves out a phase whose files nothing else has made. At last they were made beforehand.
skip() { INIT="skipPhases: [$1]" init_file; }
skip certs; fails ca.crt
skip certs/sa; fails sa.key
skip kubeconfig; fails admin.conf
skip etcd; fails etcd.yaml
skip kubelet-start; fails config.yaml
init_file; on 1 'for phase in certs kubeconfig; do kubeadm init phase $phase all --config /shared/node1.yaml; done'
skip 'certs, kubeconfig'; must_pass node 1
