# The kubelet is given a provider of registry credentials whose program is not installed.
credential_provider 1
init_file; must_fail /opt/providers/none node 1
