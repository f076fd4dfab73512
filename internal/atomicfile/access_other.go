//go:build !linux

package atomicfile

// copyAccessControls has nothing to do where an ACL does not change the meaning of the mode.
func copyAccessControls(_, _ string) error { return nil }
