# kubespray's playbook passes new hosts on which nothing is installed, and stops at what kubespray would not mend.
# nodes 3
PROVE= CONTROL_PLANES=2
for i in 1 2 3; do on $i 'systemctl stop containerd; rm -f /usr/local/bin/kube{adm,let}'; done
# A file from an earlier attempt is about to be replaced.
put 1 /etc/kubernetes/kubeadm-config.yaml <<<'kind: Nonsense'
must_pass kubespray

# The port is known only from the fresh file.
variables <<<'kube_apiserver_port: 7443'
on 2 'systemd-run -q busybox httpd -f -p 7443'
must_fail Port-7443 kubespray
