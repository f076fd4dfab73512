package registry

import (
	"strings"
	"testing"
)

func FuzzHostsFile(f *testing.F) {
	f.Add("server = 'a.invalid'\nca = ['x']\n[host.'http://b.invalid/v2']\nclient = [['c', 'k'], 'p']\ncapabilities = ['pull']\nheader = {a = ['b']}\n")
	f.Add("host.a.ca = 1\n[host.b.header]\nx = 'y'\n")
	f.Fuzz(func(t *testing.T, text string) {
		sources, err := Containerd{}.parseHosts("/d", []byte(text))
		if err == nil && len(sources) == 0 {
			t.Error("there is no source, not even the registry itself")
		}
	})
}

func FuzzChallenge(f *testing.F) {
	f.Add(`Bearer realm="https://auth.invalid/token",scope="repository:a:pull,push", service=x`)
	f.Fuzz(func(t *testing.T, header string) {
		_, parameters := parseChallenge(header)
		for _, value := range parameters {
			if !strings.Contains(header, value) {
				t.Errorf("%q is not in the header", value)
			}
		}
	})
}
