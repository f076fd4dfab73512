package harness_test

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// recorder notes a failure in place of passing it on.
type recorder struct {
	testing.TB
	failed bool
}

func (r *recorder) Error(...any)          { r.failed = true }
func (r *recorder) Errorf(string, ...any) { r.failed = true }

func TestATallyFailsPastAnExcusesShare(t *testing.T) {
	for _, c := range []struct {
		accepted, refused, excused int
		fails                      bool
	}{{44, 44, 12, false}, {44, 43, 13, true}, {100, 0, 0, true}, {0, 100, 0, true}} {
		var tally harness.Tally
		for i := range c.accepted + c.refused {
			tally.Agree(i < c.refused)
		}
		for range c.excused {
			tally.Excuse(harness.Excuse{Why: "it is a test", Percent: 10}, "a case")
		}
		outcome := &recorder{TB: t}
		if tally.Finish(outcome); outcome.failed != c.fails {
			t.Errorf("%+v: failed=%t", c, outcome.failed)
		}
	}
}
