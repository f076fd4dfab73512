package model

import (
	"path"
	"strings"
)

// InImage reports whether a static pod's container has a path with no volume for it.
func InImage(file string) bool {
	return strings.HasPrefix(file, "/dev/") || strings.HasPrefix(file, "/proc/") || file == SystemCertificates+"/ca-certificates.crt"
}

// ImageTag returns the tag in an image's name, or "".
func ImageTag(image string) string {
	name, _, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(path.Base(name), ":")
	return tag
}
