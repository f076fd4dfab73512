# A download has left a web page in the place of a CA, and a power cut half of the kubelet's serving pair.
echo '<html>' | put 1 $PKI/kubelet-ca.crt
CLUSTER="apiServer: {extraArgs: [{name: kubelet-certificate-authority, value: $PKI/kubelet-ca.crt}]}" init_file
must_fail 'kubelet-ca\.crt' node 1
fresh 1; put 1 /var/lib/kubelet/pki/kubelet.key </dev/null
init_file; must_fail 'kubelet\.key' node 1
