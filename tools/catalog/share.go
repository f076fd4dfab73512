package main

import (
	"slices"
	"strings"
)

// Nearly every gate is the same in these components. One row for all five takes 200 kB off the binary.
var sharers = []string{"kube-apiserver\t", "kube-controller-manager\t", "kube-proxy\t", "kube-scheduler\t", "kubelet\t"}

const everySharer = "*\t"

// share writes the rows once that all sharers have in the same releases.
func (t table) share() {
	for row, minors := range t {
		rest, ok := strings.CutPrefix(row, sharers[0])
		if ok && !slices.ContainsFunc(sharers, func(sharer string) bool { return spans(t[sharer+rest]) != spans(minors) }) {
			t[everySharer+rest] = minors
			for _, sharer := range sharers {
				delete(t, sharer+rest)
			}
		}
	}
}

// unshare undoes share.
func (t table) unshare() {
	for row, minors := range t {
		if rest, ok := strings.CutPrefix(row, everySharer); ok {
			for _, sharer := range sharers {
				t[sharer+rest] = slices.Clone(minors)
			}
			delete(t, row)
		}
	}
}
