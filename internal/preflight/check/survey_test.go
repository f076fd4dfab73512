package check

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

func judge(survey *Survey, checks ...*Check) []preflight.Check {
	return survey.Judge(new(preflight.Plan), checks)
}

func TestAFactIsGatheredOnceForEachKey(t *testing.T) {
	var reads atomic.Int32
	length := &Keyed[int]{Name: "length", Read: func(_ context.Context, key string) (int, error) {
		reads.Add(1)
		return len(key), nil
	}}
	sum := &Fact[int]{Name: "sum", Needs: []Need{length}, Derive: func(_ context.Context, h *Host) (int, error) {
		return length.Value(h, "a") + length.Value(h, "bb"), nil
	}}
	c := &Check{Name: "C", When: Always, Needs: []Need{length, sum}, Judge: func(h *Host) { h.Pass("%d %d", sum.Value(h), length.Value(h, "bb")) }}
	survey := &Survey{Timeout: time.Minute}
	if results := judge(survey, c, c, c); len(results) != 3 || results[2].Message != "3 2" || reads.Load() != 2 || survey.Undeclared() != nil {
		t.Errorf("got %v after %d reads, with %v", results, reads.Load(), survey.Undeclared())
	}
}

func TestAnUndeclaredFactIsNoted(t *testing.T) {
	fact := &Fact[int]{Name: "one", Read: func(context.Context) (int, error) { return 1, nil }}
	survey := &Survey{Timeout: time.Minute}
	judge(survey, &Check{Name: "C", When: Always, Judge: func(h *Host) { fact.Value(h) }})
	if got := survey.Undeclared(); len(got) != 1 || !strings.Contains(got[0], "C gets the fact one") {
		t.Errorf("got %q", got)
	}
}

func TestAFactThatHangsTimesOut(t *testing.T) {
	fact := &Fact[int]{Name: "hung", Read: func(context.Context) (int, error) { select {} }}
	c := &Check{Name: "C", When: Always, Needs: []Need{fact}, Judge: func(h *Host) { h.Unknown(preflight.Fail, fact.Err(h)) }}
	if got := judge(&Survey{Timeout: time.Millisecond}, c); len(got) != 1 || got[0].Status != preflight.Fail || !strings.Contains(got[0].Message, "timed out") {
		t.Errorf("got %v", got)
	}
}
