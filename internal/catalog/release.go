// Package catalog answers what each Kubernetes release knows: kinds, fields, defaults, flags, gates and names.
//
// tools/catalog generates the tables in data. They are searched where they lie, so they cost nothing at start-up.
package catalog

import (
	"iter"
	"math/bits"
	"strconv"
	"strings"
	"sync"
)

// Release is a Kubernetes minor: 34 stands for 1.34.
type Release int

func (r Release) String() string { return "1." + strconv.Itoa(int(r)) }

// Releases is a set of releases.
type Releases uint64

// Known returns the releases that the catalog describes.
var Known = sync.OnceValue(func() Releases { return Constants.Releases("tag") })

// Nearest returns the known release that stands in for r.
func Nearest(r Release) Release { return min(max(r, Known().First()), Known().Last()) }

// Has reports whether r is in the set.
func (s Releases) Has(r Release) bool { return s&(1<<r) != 0 }

// With returns the set with r added.
func (s Releases) With(r Release) Releases { return s | 1<<r }

// First returns the oldest release of a set that is not empty.
func (s Releases) First() Release { return Release(bits.TrailingZeros64(uint64(s))) }

// Last returns the newest release of a set that is not empty.
func (s Releases) Last() Release { return Release(bits.Len64(uint64(s)) - 1) }

// Before returns the members older than r.
func (s Releases) Before(r Release) Releases { return s & (1<<r - 1) }

// After returns the members newer than r.
func (s Releases) After(r Release) Releases { return s &^ (1<<(r+1) - 1) }

// All yields the members, oldest first.
func (s Releases) All() iter.Seq[Release] {
	return func(yield func(Release) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// String gives, for example, "1.30 to 1.32, 1.35".
func (s Releases) String() string {
	var spans []string
	for s != 0 {
		first := s.First()
		last := first
		for s.Has(last + 1) {
			last++
		}
		span := first.String()
		if last > first {
			span += " to " + last.String()
		}
		spans = append(spans, span)
		s = s.After(last)
	}
	return strings.Join(spans, ", ")
}
