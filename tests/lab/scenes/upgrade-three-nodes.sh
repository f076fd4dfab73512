# Nothing is wrong: two control planes and a worker go from 1.33 to 1.34.
# nodes 3
# release 1.33
# containerd 1.6
CLUSTER='apiServer: {extraArgs: [{name: audit-log-maxage, value: "7"}]}' KUBELET='shutdownGracePeriod: 90s' cluster
join 2 control-plane; join 3
works || give_up "the cluster did not come up"

# sound N also demands that no difference is seen, which would only warn.
sound() {
  PROVE= must_pass upgrade "$1"
  ! warnings upgrade | grep -E '^(HandEdits|CertificateExpiry|NodeObject)' || result "WRONG: a false warning on node$1"
}
# With no registry, every node needs the new images before kubeadm's Job and kube-proxy can run there.
for n in 1 2 3; do new_kubeadm $n; done
for n in 1 2 3; do
  sound $n
  on $n "kubeadm upgrade $([ $n = 1 ] && echo "apply --yes $VERSION" || echo node)" || give_up "node$n was not upgraded"
  new_kubelet $n
  works || give_up "node$n did not come back"
done
sound 2; sound 3; sound 1
for_real() { works && [ "$(kube get nodes --no-headers | grep -c "$VERSION")" = 3 ]; }
PROVE=1 must_pass upgrade 1
