package secret

import "github.com/kubeadm-lint/kubeadm-lint/internal/finding"

// Safe makes text from anywhere fit to show: it masks what has a secret's shape, and spells out what is invisible.
func Safe(text string) string { return finding.Printable(MaskShapes(text)) }
