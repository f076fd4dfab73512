# The kubelet's resolvConf names a file that the node lacks.
KUBELET='resolvConf: /run/none.conf' init_file; must_fail 'none\.conf' node 1
