# kubespray's playbook tells members, new hosts and an upgrade apart, and judges the upgrade by the files that it will write.
# nodes 3
# release 1.33
PROVE=
# The stored configuration has a gate that 1.34 lacks. kubespray replaces that configuration.
CLUSTER='apiServer: {extraArgs: [{name: feature-gates, value: DevicePluginCDIDevices=true}]}' cluster
join 2
settings='{etcd_deployment_type: kubeadm, kube_cert_dir: /etc/kubernetes/pki, kube_proxy_mode: iptables, kube_network_plugin: cni, kube_pods_subnet: 10.244.0.0/16, kube_service_addresses: 10.96.0.0/12}'
variables <<<"$settings"
must_pass kubespray
grep -q '1 join, 2 member' /run/answer || result "WRONG: the hosts were not taken for two members and a join"

WANTED=1.34.3
must_pass kubespray
grep -q '1 upgrade-apply, 1 upgrade-node' /run/answer || result "WRONG: the members were not checked for an upgrade"

# The new configuration mounts a file that the host lacks.
variables node1 <<<'kube_kubeadm_apiserver_extra_args: {audit-policy-file: /etc/kubernetes/pki/audit.yaml, audit-log-path: "-"}'
must_fail audit.yaml kubespray
