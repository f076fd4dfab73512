//go:build !linux

package atomicfile

// copyAttributes does nothing where an ACL does not change the meaning of the mode.
func copyAttributes(_, _ string) error { return nil }
