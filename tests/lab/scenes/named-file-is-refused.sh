# A file that the flags name is of no use: tokens with no uid, a webhook with no context, a scheduler with no default profile. A webhook's entries need no names.
site() { put 1 /site/file <<<"$3"; CLUSTER="$1: {extraArgs: [{name: $2, value: /site/file}], extraVolumes: [{name: site, hostPath: /site, mountPath: /site}]}" init_file; }
site apiServer token-auth-file secret,admin; fails columns
site apiServer authentication-token-webhook-config-file 'clusters: [{name: a, cluster: {server: "https://127.0.0.1:9443"}}]'; fails current-context
site scheduler config '
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
clientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}
profiles: [{schedulerName: own}]'; fails default-scheduler
site apiServer authentication-token-webhook-config-file 'clusters: [{cluster: {server: "https://127.0.0.1:9443"}}]'; must_pass node 1
