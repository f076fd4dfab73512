// Package build identifies this binary.
package build

// Version is the collection's version. A test holds it to galaxy.yml.
const Version = "0.2.0"

// ID is a hash of the source, which the linker sets for a collection's binaries. It is empty in any other build.
var ID string
