package check

import (
	"context"
	"time"
)

// Need is a Fact or a Keyed fact, as a check or another fact declares it.
type Need interface{ name() string }

// Fact is one thing to know of the host. It is gathered when it is first wanted, once in a run, under a deadline.
// It has either Read or Derive. What takes no I/O is no fact, but a function of the Host.
type Fact[T any] struct {
	// Name stands for the fact in fixtures.
	Name string
	// Read is a function of package probe.
	Read func(context.Context) (T, error)
	// Derive gathers a fact that depends on the plan, or on the facts in Needs. Its deadline includes the wait for those.
	Derive func(context.Context, *Host) (T, error)
	Needs  []Need
	// Timeout takes the place of the run's.
	Timeout time.Duration
}

// Keyed is a Fact that there is one of for each path, address or other key.
type Keyed[T any] struct {
	Name    string
	Read    func(ctx context.Context, key string) (T, error)
	Derive  func(ctx context.Context, h *Host, key string) (T, error)
	Needs   []Need
	Timeout time.Duration
}

func (f *Fact[T]) name() string { return f.Name }

func (f *Keyed[T]) name() string { return f.Name }

// Start begins to gather the fact, so that it runs beside others that the caller is about to wait for.
func (f *Fact[T]) Start(h *Host) { f.start(h) }

// Get waits for the fact.
func (f *Fact[T]) Get(h *Host) (T, error) { return f.start(h).wait() }

// Value is Get for a caller to whom a fact that could not be gathered is as good as an empty one.
func (f *Fact[T]) Value(h *Host) T {
	value, _ := f.Get(h)
	return value
}

// Err is Get for a caller that only asks whether the fact could be gathered.
func (f *Fact[T]) Err(h *Host) error {
	_, err := f.Get(h)
	return err
}

func (f *Fact[T]) start(h *Host) *gathering[T] {
	return gather(h, request{fact: f}, f.Needs, f.Timeout, func(ctx context.Context, h *Host) (T, error) {
		if f.Read != nil {
			return f.Read(ctx)
		}
		return f.Derive(ctx, h)
	})
}

// Start begins to gather the fact for some keys side by side. Without it, a loop over slow ones waits for each in turn.
func (f *Keyed[T]) Start(h *Host, keys ...string) {
	for _, key := range keys {
		f.start(h, key)
	}
}

// Assume makes the fact of one key what it will be, in place of what it is.
func (f *Keyed[T]) Assume(h *Host, key string, value T) {
	known := &pending{done: make(chan struct{}), value: &value}
	close(known.done)
	h.survey.lock.Lock()
	defer h.survey.lock.Unlock()
	if h.survey.facts == nil {
		h.survey.facts = map[request]*pending{}
	}
	h.survey.facts[request{f, key, true}] = known
}

// Get waits for the fact of one key.
func (f *Keyed[T]) Get(h *Host, key string) (T, error) { return f.start(h, key).wait() }

// Value is Get for a caller to whom a fact that could not be gathered is as good as an empty one.
func (f *Keyed[T]) Value(h *Host, key string) T {
	value, _ := f.Get(h, key)
	return value
}

// Err is Get for a caller that only asks whether the fact could be gathered.
func (f *Keyed[T]) Err(h *Host, key string) error {
	_, err := f.Get(h, key)
	return err
}

func (f *Keyed[T]) start(h *Host, key string) *gathering[T] {
	return gather(h, request{f, key, true}, f.Needs, f.Timeout, func(ctx context.Context, h *Host) (T, error) {
		if f.Read != nil {
			return f.Read(ctx, key)
		}
		return f.Derive(ctx, h, key)
	})
}
