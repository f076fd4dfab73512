package probe

import (
	"strings"
	"testing"
)

func TestOnlyAVersionThatTheLinkerSetTwiceIsAStamp(t *testing.T) {
	for constants, want := range map[string]string{
		"clean\x00v1.34.3\x00v1.34.3\x00":                                  "v1.34.3",
		"\x00v1.35.0-rc.1\x00\x00\x00\x00v1.35.0-rc.1\x00\x00v1.Pod\x00":   "v1.35.0-rc.1",
		"\x00v1.33.4+k3s1\x00v1.Pod\x00v1.33.4+k3s1\x00v1.20.0\x00v1.\x00": "v1.33.4+k3s1",
		"\x00v1.34.3\x00":                "",
		"\x00v1.34.3\x00v1.33.4\x00":     "",
		"\x00v1.Pod\x00v1.Pod\x00":       "",
		"dep\tv1.34.3\t\ndep\tv1.34.3\t": "",
		"":                               "",
	} {
		if got := findStamp([]byte(constants)); got != want {
			t.Errorf("%q: got %q, want %q", constants, got, want)
		}
	}
}

func FuzzStamp(f *testing.F) {
	f.Add("\x00v1.34.3\x00v1.34.3\x00v1.")
	f.Fuzz(func(t *testing.T, constants string) {
		if stamp := findStamp([]byte(constants)); stamp != "" && strings.Count(constants, "\x00"+stamp) < 2 {
			t.Errorf("%q does not stand twice", stamp)
		}
	})
}
