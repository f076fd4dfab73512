// Package build identifies this binary.
package build

// Version is the collection's version. A test holds it to galaxy.yml.
const Version = "0.1.0"
