package probe

import (
	"context"
	"fmt"
	"time"
)

// grace is how long a probe has after its deadline to stop what it has started.
const grace = 200 * time.Millisecond

// Within runs a probe under a deadline. It leaves behind one that outlasts it, since a read from a dead mount heeds no context.
func Within[T any](timeout time.Duration, probe func(context.Context) (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	deadline := time.Now().Add(timeout)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	defer cancel()
	done := make(chan result, 1)
	go func() {
		value, err := probe(ctx)
		done <- result{value, err}
	}()
	select {
	case found := <-done:
		if found.err == nil || time.Now().Before(deadline) {
			return found.value, found.err
		}
	case <-time.After(timeout + grace):
	}
	return *new(T), fmt.Errorf("timed out after %s", timeout)
}
