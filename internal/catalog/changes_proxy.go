package catalog

// Changes in kube-proxy's settings.
var (
	// ProxyChecksWhatItUses: portRange is not checked, nor are iptables' periods or clusterCIDR where another mode is chosen.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/proxy/apis/config/validation/validation.go
	ProxyChecksWhatItUses = Change{Since: 31}
	// PrimaryNodePorts: nodePortAddresses takes 'primary', alone.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/proxy/apis/config/validation/validation.go
	PrimaryNodePorts = Change{Since: 31}
	// IPVSIsDeprecated: kube-proxy warns of the ipvs mode.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kube-proxy/app/server_linux.go
	IPVSIsDeprecated = Change{Since: 35}
	// NodePortKeywords: nodePortAddresses takes 'localhost' and 'all', and keywords beside ranges.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/proxy/apis/config/validation/validation.go
	NodePortKeywords = Change{Since: 37}
)
