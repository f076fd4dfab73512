# The cluster starts, but the API server cannot use the kubelet: it listens on loopback, or has a certificate that the API server refuses.
KUBELET='address: 127.0.0.1' init_file; must_fail 'address is 127\.0\.0\.1' node 1
fresh 1; CLUSTER="apiServer: {extraArgs: [{name: kubelet-certificate-authority, value: $PKI/ca.crt}]}" init_file; must_fail kubelet-certificate-authority node 1
