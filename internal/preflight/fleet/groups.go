package fleet

import "iter"

// groups gathers hosts under keys, and keeps the order in which the keys came.
type groups[K comparable] struct {
	keys  []K
	hosts map[K][]string
}

func newGroups[K comparable]() *groups[K] { return &groups[K]{hosts: map[K][]string{}} }

// add expects all of one host's keys before the next host's.
func (g *groups[K]) add(key K, host string) {
	hosts, seen := g.hosts[key]
	if !seen {
		g.keys = append(g.keys, key)
	}
	if !seen || hosts[len(hosts)-1] != host {
		g.hosts[key] = append(hosts, host)
	}
}

func (g *groups[K]) all() iter.Seq2[K, []string] {
	return func(yield func(K, []string) bool) {
		for _, key := range g.keys {
			if !yield(key, g.hosts[key]) {
				return
			}
		}
	}
}

// by groups the hosts by a value, leaving out those for which it is empty.
func (c *comparison) by(value func(host) string) *groups[string] {
	found := newGroups[string]()
	for _, h := range c.hosts {
		if key := value(h); key != "" {
			found.add(key, h.name)
		}
	}
	return found
}
