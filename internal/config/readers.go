package config

import (
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// Reader is a program's way of decoding a kind of file.
type Reader struct {
	Program catalog.Component
	// Lenient readers ignore unknown fields and take the last of two equal keys. The others refuse both.
	Lenient bool
	// Loose readers match field names in any letter case, and take a number or a boolean for a string.
	Loose bool
}

var kubeadmReader = Reader{Program: catalog.Kubeadm}

// readers says who reads each kind when it is a file of its own.
var readers = map[string]Reader{
	InitKind:    kubeadmReader,
	ClusterKind: kubeadmReader,
	JoinKind:    kubeadmReader,
	ResetKind:   kubeadmReader,
	UpgradeKind: kubeadmReader,
	KubeletKind: {Program: catalog.Kubelet, Lenient: true},
	ProxyKind:   {Program: catalog.Proxy, Lenient: true},
}

// ReaderOf returns the reader of a kind that is linted.
func ReaderOf(kind string) (Reader, bool) {
	reader, ok := readers[kind]
	return reader, ok
}

// FileKinds lists the kinds that are linted.
func FileKinds() []string { return slices.Sorted(maps.Keys(readers)) }

// AsChoices lists what a user can declare a file to be, where it has no kind to say so.
func AsChoices() []string { return nil }

// splitsFile reports whether the reader of a declared file takes several documents.
func splitsFile(string) bool { return false }
