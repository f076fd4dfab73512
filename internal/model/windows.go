package model

import "strings"

// IsWindowsNode reports whether an init or join document is for a Windows node, which only its runtime's named pipe tells.
func (d *Document) IsWindowsNode() bool {
	return strings.HasPrefix(d.Get("nodeRegistration.criSocket").Str(), "npipe://")
}
