package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// Survey holds the facts of one run. It is safe for concurrent use.
type Survey struct {
	// Timeout is the deadline of each fact.
	Timeout time.Duration
	// Supply, if it is set, gives the facts in place of the host. It is called with a fact's name and then its key, if it has one.
	// It fills in value, which is a pointer, and returns the fact's error.
	Supply func(value any, name ...string) error

	lock       sync.Mutex
	facts      map[request]*pending
	undeclared []string
	changed    atomic.Bool
}

type request struct {
	fact  Need
	key   string
	keyed bool
}

// pending is a fact that is being gathered. Its value is a pointer.
type pending struct {
	done  chan struct{}
	value any
	err   error
}

// gathering gives a pending fact its type.
type gathering[T any] pending

func (g *gathering[T]) wait() (T, error) {
	<-g.done
	return *g.value.(*T), g.err
}

// Host lets code other than a check get facts. The plan may be nil for those that are only read.
func (s *Survey) Host(name string, plan *preflight.Plan, needs ...Need) *Host {
	return &Host{Plan: plan, survey: s, needs: needs, name: name, results: new([]*Result)}
}

// Undeclared says who has got a fact without declaring it. That is a fault of the program, for which the fixtures fail.
func (s *Survey) Undeclared() []string {
	s.lock.Lock()
	defer s.lock.Unlock()
	return slices.Clone(s.undeclared)
}

// NoteChange tells the run that gathering a fact has changed the host, as the pull of an image does.
func (h *Host) NoteChange() { h.survey.changed.Store(true) }

// HasChanged reports whether a change was noted.
func (s *Survey) HasChanged() bool { return s.changed.Load() }

func gather[T any](h *Host, wanted request, needs []Need, timeout time.Duration, find func(context.Context, *Host) (T, error)) *gathering[T] {
	return (*gathering[T])(begin(h, wanted, needs, timeout, new(T), func(ctx context.Context, h *Host) (any, error) {
		value, err := find(ctx, h)
		return &value, err
	}))
}

// begin has no type parameter, since a copy of it for each type of fact would add 200 kB to the binary.
func begin(h *Host, wanted request, needs []Need, timeout time.Duration, zero any, find func(context.Context, *Host) (any, error)) *pending {
	s := h.survey
	s.lock.Lock()
	defer s.lock.Unlock()
	if !slices.Contains(h.needs, wanted.fact) {
		s.undeclared = append(s.undeclared, fmt.Sprintf("%s gets the fact %s, which is not among its Needs", h.name, wanted.fact.name()))
	}
	if begun, ok := s.facts[wanted]; ok {
		return begun
	}
	if s.facts == nil {
		s.facts = map[request]*pending{}
	}
	g := &pending{done: make(chan struct{}), value: zero}
	s.facts[wanted] = g
	go func() {
		defer close(g.done)
		if s.Supply != nil {
			name := []string{wanted.fact.name()}
			if wanted.keyed {
				name = append(name, wanted.key)
			}
			g.err = s.Supply(g.value, name...)
			return
		}
		own := s.Host(wanted.fact.name(), h.Plan, needs...)
		value, err := probe.Within(cmp.Or(timeout, s.Timeout), func(ctx context.Context) (any, error) { return find(ctx, own) })
		g.value, g.err = cmp.Or(value, zero), err
	}()
	return g
}
