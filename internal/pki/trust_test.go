package pki

import (
	"io/fs"
	"slices"
	"testing"
)

func diskWith(files map[string][]byte) Disk {
	return Disk{File: func(path string) ([]byte, error) {
		if content, ok := files[path]; ok {
			return content, nil
		}
		return nil, fs.ErrNotExist
	}}
}

func TestTrust(t *testing.T) {
	type files = map[string][]byte
	own, site := newCA(), pair{}.issue(caTemplate("site"))
	const ca, serving = dir + "ca.crt", dir + "apiserver.crt"
	for _, c := range []struct {
		name, bundle, certificate string
		files                     files
		faults                    int
	}{
		{"kubeadm's own, yet to be made", ca, serving, nil, 0},
		{"a bundle that is older than the CA", "/bundle", serving, files{"/bundle": site.crt()}, 1},
		{"a bundle without the CA", "/bundle", ca, files{"/bundle": site.crt(), ca: own.crt()}, 1},
		{"a bundle with it", "/bundle", serving, files{"/bundle": slices.Concat(site.crt(), own.crt()), ca: own.crt()}, 0},
		{"a bundle that is missing, or a link to the new CA", "/bundle", serving, nil, 0},
		{"a bundle that is no PEM", "/bundle", serving, files{"/bundle": []byte("<html>")}, 0},
		{"a certificate that is older than the CA", ca, "/own", files{"/own": site.issue(user("a")).crt()}, 1},
		{"one from another CA", ca, "/own", files{"/own": site.issue(user("a")).crt(), ca: own.crt()}, 1},
		{"one from the CA", ca, "/own", files{"/own": own.issue(user("a")).crt(), ca: own.crt()}, 0},
		{"one that has only expired", ca, "/own", files{"/own": own.issue(expired(user("a"))).crt(), ca: own.crt()}, 0},
		{"one that is missing", ca, "/own", nil, 0},
	} {
		if got := ReviewTrust(Setup{Dir: dir, Now: now}, diskWith(c.files), []Reliance{{Bundle: c.bundle, Certificate: c.certificate}}); len(got) != c.faults {
			t.Errorf("%s: got %v, want %d faults", c.name, got, c.faults)
		}
	}
}

func TestTokenKeys(t *testing.T) {
	one, other := newCA(), newCA()
	const key, public = dir + "sa.key", dir + "sa.pub"
	disk := diskWith(map[string][]byte{"/one.key": one.private(), "/one.pub": one.public(), "/other.pub": other.public()})
	for _, c := range []struct {
		signing   string
		verifying []string
		faults    int
	}{
		{key, []string{public}, 0},
		{key, []string{"/one.pub", public}, 0},
		{key, []string{"/one.pub"}, 1},
		{key, []string{"/missing"}, 0},
		{"/one.key", []string{public}, 1},
		{"/one.key", []string{"/other.pub"}, 1},
		{"/one.key", []string{"/other.pub", "/one.pub"}, 0},
		{"/one.key", []string{"/one.key"}, 0},
		{"/missing", []string{public}, 0},
	} {
		if got := ReviewTokenKeys(Setup{Dir: dir}, disk, c.signing, c.verifying); len(got) != c.faults {
			t.Errorf("%s with %v: got %v, want %d faults", c.signing, c.verifying, got, c.faults)
		}
	}
}
