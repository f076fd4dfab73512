- case: the token is accepted
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- {case: it has expired, config: *worker, facts: {discovery: {fault: {step: admission, message: expired}}}, want: ["fail BootstrapToken: expired"]}
- {case: it was never tried, config: *worker, facts: {discovery: {fault: {step: finding}}}, want: ["skip BootstrapToken: could not be asked"]}
- case: a planned cluster will sign nothing
  config: *worker
  options: {planned: &unsigned {host: first, config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrollerManager: {extraArgs: [{name: controllers, value: '*,-bootstrapsigner,bootstrapsigner'}]}"}}
  want: ["fail BootstrapToken: will run no bootstrapsigner"]
- {case: and the host has no file yet, options: {role: worker, planned: *unsigned}, want: ["warn BootstrapToken: will run no bootstrapsigner"]}
- case: a discovery file needs no signer
  config: "kind: JoinConfiguration\ndiscovery: {file: {kubeConfigPath: /etc/discovery.conf}}\n"
  options: {planned: *unsigned}
- case: a planned list with the signer's new name
  config: *worker
  options: {planned: {host: first, config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrollerManager: {extraArgs: [{name: controllers, value: '*,bootstrap-signer-controller'}]}"}}
- case: a planned cluster will accept no token
  config: *worker
  options: {planned: {host: first, config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\napiServer: {extraArgs: [{name: enable-bootstrap-token-auth, value: 'false'}]}"}}
  want: ["fail BootstrapToken: will accept no token"]
- case: nobody approves the kubelet's certificate
  config: *worker
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ncontrollerManager: {extraArgs: [{name: controllers, value: 'bootstrapsigner,csrsigning'}]}"}}
  want: ["warn BootstrapToken: does not run csrapproving"]
