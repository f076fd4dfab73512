// Package etcdmain is etcd's own package of that name, whose files the generator lays over this directory.
// etcd does not export its flag set, and its help text leaves flags out.
package etcdmain

import "flag"

// Flags returns the server's flag set.
func Flags() *flag.FlagSet { return newConfig().cf.flagSet }

// IsDeprecated reports whether etcd warns of a flag.
func IsDeprecated(name string) bool {
	_, ok := deprecatedFlags[name]
	return ok
}
