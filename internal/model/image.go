package model

import "strings"

// InImage reports whether a static pod's container has a path with no volume for it.
func InImage(file string) bool {
	return strings.HasPrefix(file, "/dev/") || strings.HasPrefix(file, "/proc/") || file == SystemCertificates+"/ca-certificates.crt"
}
