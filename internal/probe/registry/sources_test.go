package registry

import (
	"fmt"
	"strings"
	"testing"
)

func describe(t *testing.T, settings Settings, name, dir string) string {
	route, err := settings.Sources(Parse(name))
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, s := range route.Sources {
		words := []string{s.Scheme + "://" + s.Host + s.Path}
		for _, mark := range []struct {
			on   bool
			text any
		}{
			{s.Namespace != "", "ns"}, {s.NoTags, "no-tags"}, {s.SkipVerify, "unverified"}, {s.OrPlain, "or-plain"},
			{s.Authorities != nil, s.Authorities}, {s.Clients != nil, s.Clients}, {len(s.Header) > 0, s.Header}, {s.Login != Login{}, s.Login},
		} {
			if mark.on {
				words = append(words, fmt.Sprint(mark.text))
			}
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.ReplaceAll(strings.Join(all, ", ")+route.Remark+route.Blocked, dir, "")
}

func TestContainerdSources(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.invalid/hosts.toml", `
[host."z.invalid/cache"]
capabilities = ["pull"]
ca = "z.crt"
client = [["/c.crt", "c.key"]]
[host."z.invalid/cache".header]
x-key = "k"
[host."http://b.invalid:5000/own/"]
override_path = true
skip_verify = true`)
	write(t, dir, "b.invalid_5000_/hosts.toml", `server = "http://c.invalid"`)
	write(t, dir, "empty.invalid/hosts.toml", "server = 'http://c.invalid'\n[host]")
	write(t, dir, "broken.invalid/hosts.toml", "\n[host.http://x]")
	write(t, dir, "docker.invalid/ca.crt", "")
	write(t, dir, "other/_default/hosts.toml", `server = "all.invalid"`)
	var older Containerd
	if err := DecodeTOML([]byte(`
mirrors."*".endpoint = ["any.invalid"]
mirrors."a.invalid".endpoint = ["localhost:5000", "http://a.invalid/v2/x"]
configs."any.invalid".auth = { auth = "dTpw" }
auths."https://b.invalid" = { identitytoken = "t" }`), &older); err != nil {
		t.Fatal(err)
	}
	hosts, list := Containerd{ConfigPath: dir}, Containerd{ConfigPath: dir + ":" + dir + "/other"}
	for _, c := range []struct {
		settings   Containerd
		name, want string
	}{
		{Containerd{}, "busybox", "https://registry-1.docker.io/v2/library/busybox"},
		{older, "a.invalid/p/q:1", "http://localhost:5000/v2/p/q ns, http://a.invalid/v2/x/p/q"},
		{older, "b.invalid/p", "https://any.invalid/v2/p ns {u p}, https://b.invalid/v2/p { t}"},
		{hosts, "a.invalid/p", "https://z.invalid/cache/v2/p ns no-tags [/a.invalid/z.crt] [[/c.crt /a.invalid/c.key]] map[X-Key:[k]], " +
			"https://b.invalid:5000/own/p ns unverified or-plain, https://a.invalid/v2/p"},
		{hosts, "b.invalid:5000/p", "http://c.invalid/v2/p ns"},
		{Containerd{ConfigPath: dir, NeedsHostTable: true}, "empty.invalid/p", "http://c.invalid/v2/p ns"},
		{Containerd{ConfigPath: dir, NeedsHostTable: true}, "b.invalid:5000/p",
			"https://b.invalid:5000/v2/pcontainerd passes over /b.invalid_5000_/hosts.toml, since before 1.7.32 it needs a table [host], which may be empty"},
		{hosts, "broken.invalid/p", "https://broken.invalid/v2/pcontainerd passes over /broken.invalid/hosts.toml, since line 2 is not TOML of the right form"},
		{hosts, "docker.invalid/p", "https://docker.invalid/v2/p [/docker.invalid/ca.crt]"},
		{hosts, "localhost:5000/p", "https://localhost:5000/v2/p unverified or-plain"},
		{list, "new.invalid/p", "https://all.invalid/v2/p ns"},
		{Containerd{ConfigPath: list.ConfigPath, OnePath: true}, "new.invalid/p", "https://new.invalid/v2/pthis containerd passes over /other/_default"},
	} {
		if got := describe(t, c.settings, c.name, dir); got != c.want && (!c.settings.OnePath || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestCRIOSources(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "containers/registries.conf", `
[[registry]]
location = "a.invalid"
blocked = true
[[registry]]
prefix = "a.invalid/team"
location = "b.invalid/theirs"
mirror = [{ location = "m.invalid/m", insecure = true }, { location = "d.invalid", pull-from-mirror = "digest-only" }]
[[registry]]
location = "c.invalid"`)
	write(t, dir, "containers/registries.conf.d/site.conf", "[[registry]]\nlocation = 'c.invalid'\ninsecure = true\n[[registry]]\nprefix = '*.wild.invalid'\nmirror = [{ location = 'm.invalid' }]")
	write(t, dir, "containers/certs.d/b.invalid/ca.crt", "")
	settings := CRIO{Etc: dir, LoginFiles: []string{write(t, dir, "auth.json", `{"auths": {"b.invalid": {"auth": "dTpw"}}}`)}}
	for name, want := range map[string]string{
		"a.invalid/team/p:1": "https://m.invalid/v2/m/p unverified or-plain, https://b.invalid/v2/theirs/p [/containers/certs.d/b.invalid/ca.crt] {u p}",
		"a.invalid/teams:1":  "https://a.invalid/v2/teamsregistries.conf blocks a.invalid",
		"c.invalid/p":        "https://c.invalid/v2/p unverified or-plain",
		"x.wild.invalid/p":   "https://m.invalid/v2/p, https://x.wild.invalid/v2/p",
		"e.invalid/p":        "https://e.invalid/v2/p",
	} {
		if got := describe(t, settings, name, dir); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}
