# A volume hides the program, has a directory where the log should be, or has no mount point. At last it has one.
volume() { CLUSTER="apiServer: {extraVolumes: [{name: site, $1}], extraArgs: [$2]}" init_file; }
volume 'hostPath: /opt/cni/bin, mountPath: /usr/local/bin'; fails 'hides the program'
put 1 /site/policy <<<$'apiVersion: audit.k8s.io/v1\nkind: Policy\nrules: [{level: None}]'; on 1 mkdir /site/log
volume 'hostPath: /site, mountPath: /site' '{name: audit-policy-file, value: /site/policy}, {name: audit-log-path, value: /site/log}'; fails /site/log
volume "hostPath: /etc/hosts, mountPath: $PKI/site.pem, pathType: File"; fails 'mount point'
put 1 $PKI/site.pem </dev/null; must_pass node 1
