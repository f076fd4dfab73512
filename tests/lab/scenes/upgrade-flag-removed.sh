# The kubelet runs with a flag that the target has dropped.
# release 1.33
echo 'KUBELET_EXTRA_ARGS=--register-schedulable=true' | put 1 /etc/default/kubelet
cluster; new_kubeadm 1
for_real() { "$LAB_HOME/$LAB_NEXT/bin/kubelet" --register-schedulable=true --version; }
must_fail register-schedulable upgrade 1
