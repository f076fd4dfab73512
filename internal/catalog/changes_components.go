package catalog

// Changes that several components share.
var (
	// PureMLKEMCurve: the components are built with Go 1.27, which has the key exchange MLKEM1024.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/.go-version
	PureMLKEMCurve = Change{Since: 38}
)
