package harness

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Excuse is a reason why a case of a differential test does not show that we agree with the real program.
type Excuse struct {
	Why string
	// Percent is the largest share of the cases that it may cover, so that it cannot grow to hide a fault.
	Percent int
}

// A small sample may have this many more than its share.
const spareCases = 2

// Tally counts how the cases of a differential test come out. It is safe for concurrent use.
type Tally struct {
	lock              sync.Mutex
	accepted, refused int
	excused           map[Excuse][]string
}

// Agree counts a case that both sides accept, or both refuse.
func (n *Tally) Agree(refused bool) {
	n.lock.Lock()
	defer n.lock.Unlock()
	if refused {
		n.refused++
	} else {
		n.accepted++
	}
}

// Excuse counts a case that proves nothing.
func (n *Tally) Excuse(excuse Excuse, format string, args ...any) {
	n.lock.Lock()
	defer n.lock.Unlock()
	if n.excused == nil {
		n.excused = map[Excuse][]string{}
	}
	n.excused[excuse] = append(n.excused[excuse], fmt.Sprintf(format, args...))
}

// Finish logs the counts. It fails if an excuse is past its share, or if the cases were not of both sorts.
func (n *Tally) Finish(tb testing.TB) {
	tb.Helper()
	total := n.accepted + n.refused
	for _, cases := range n.excused {
		total += len(cases)
	}
	tb.Logf("of %d cases, both accept %d and both refuse %d", total, n.accepted, n.refused)
	for _, excuse := range slices.SortedFunc(maps.Keys(n.excused), func(a, b Excuse) int { return strings.Compare(a.Why, b.Why) }) {
		cases, most, say := n.excused[excuse], total*excuse.Percent/100+spareCases, tb.Logf
		if len(cases) > most {
			say = tb.Errorf
		}
		say("excused %d, of at most %d, as %s:\n\t%s", len(cases), most, excuse.Why, strings.Join(cases[:min(len(cases), 40)], "\n\t"))
	}
	if n.accepted == 0 || n.refused == 0 {
		tb.Error("the cases do not tell a refusal from an acceptance")
	}
}
