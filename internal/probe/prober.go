package probe

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// grace is how long a probe has after its deadline to stop what it has started.
const grace = 200 * time.Millisecond

// prober runs probes side by side, each with a deadline. Their results may be read after Wait.
type prober struct {
	sync.WaitGroup
	timeout time.Duration
}

// within leaves a probe behind that outlasts its deadline, since a read from a dead mount heeds no context.
func within[T any](timeout time.Duration, probe func(context.Context) (T, error)) preflight.Fact[T] {
	deadline := time.Now().Add(timeout)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	done := make(chan preflight.Fact[T], 1)
	go func() {
		value, err := probe(ctx)
		done <- preflight.Fact[T]{Value: value, Err: err}
	}()
	select {
	case fact := <-done:
		if fact.Err == nil || time.Now().Before(deadline) {
			return fact
		}
	case <-time.After(timeout + grace):
	}
	return preflight.Fact[T]{Err: fmt.Errorf("timed out after %s", timeout)}
}

func start[T any](p *prober, into *preflight.Fact[T], probe func(context.Context) (T, error)) {
	p.Go(func() { *into = within(p.timeout, probe) })
}

// startEach probes each key once.
func startEach[T any](p *prober, keys []string, probe func(context.Context, string) (T, error)) map[string]preflight.Fact[T] {
	var lock sync.Mutex
	facts := make(map[string]preflight.Fact[T], len(keys))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		p.Go(func() {
			fact := within(p.timeout, func(ctx context.Context) (T, error) { return probe(ctx, key) })
			lock.Lock()
			defer lock.Unlock()
			facts[key] = fact
		})
	}
	return facts
}
