# The kubelet's flags are spread over drop-ins and environment files, and systemd passes over every one that is wrong.
printf '[Service]\nEnvironment=KUBELET_CONFIG_ARGS=--hidden-by-the-same-name\n' | put 1 /usr/lib/systemd/system/kubelet.service.d/20-site.conf
printf '[Service]\nEnvironment=KUBELET_CONFIG_ARGS=--not-a-drop-in\n' | put 1 /etc/systemd/system/kubelet.service.d/30-old.conf.bak
printf 'SITE=--overridden\nMORE="--max-pods 100 \\\n  --node-labels=\\"a=b\\""\n' | put 1 /etc/kubelet.d/a.env
printf 'SITE = -v 1\r\nexport MORE=--exported\r\n' | put 1 /etc/kubelet.d/b.env
unit 1 <<'END'
[Service]
EnvironmentFile=/etc/kubelet.d/*.env
Environment=UNQUOTED=--fail-swap-on=false --dropped
ExecStart=
ExecStart=/usr/local/bin/kubelet $KUBELET_KUBECONFIG_ARGS $KUBELET_CONFIG_ARGS $KUBELET_KUBEADM_ARGS \
# --in-a-comment \
  --hostname-override=%H "--eviction-hard=nodefs.available<1%%" $SITE $MORE $UNQUOTED $UNSET
END
init_file; must_warn environment-file node 1
