package catalog

import "math"

// Change is something that Kubernetes does from one release on, and that no generated table shows.
//
// Each is a variable in a changes_*.go file, with a comment that says what is new and links to the tagged source.
// Code asks a Change and never compares a release with a number, so that tests/releases can move each one
// by a release and demand that a test notices.
type Change struct {
	// Since is the first release that has the change in all of its patches.
	Since Release
	// Backports lists the earlier releases that got it in a later patch.
	Backports []Backport
}

// Backport is the first patch of a release that has a change.
type Backport struct {
	Release Release
	Patch   int
}

// In reports whether the newest patch of a release has the change.
func (c *Change) In(r Release) bool {
	_, has := c.FirstPatch(r)
	return has
}

// InPatch reports whether one patch of a release has the change.
func (c *Change) InPatch(r Release, patch int) bool {
	first, has := c.FirstPatch(r)
	return has && patch >= first
}

// FirstPatch returns the patch from which a release has the change, if it ever has.
func (c *Change) FirstPatch(r Release) (int, bool) {
	for _, backport := range c.Backports {
		if backport.Release == r {
			return backport.Patch, true
		}
	}
	return 0, r >= c.Since
}

// Always and Never stand in a table for a change that is older than the known releases, and for one that none of them has.
var (
	Always = Change{}
	Never  = Change{Since: math.MaxInt}
)
