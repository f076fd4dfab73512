package registry

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// CRIO is where CRI-O finds its settings of registries.
type CRIO struct {
	// Etc is the directory that holds containers/ and docker/.
	Etc string
	// Insecure are the hosts of insecure_registries, and LoginFiles are in the form of Docker's config.json.
	Insecure, LoginFiles []string
}

// crioRegistry is a table [[registry]] of registries.conf.
type crioRegistry struct {
	crioLocation
	Prefix     string
	Blocked    bool
	DigestOnly bool `toml:"mirror-by-digest-only"`
	Mirror     []crioLocation
}

type crioLocation struct {
	Location string
	Insecure bool
	PullFrom string `toml:"pull-from-mirror"`
}

// Sources follows containers-registries.conf(5): the longest prefix counts, and of two equal ones that of the later file.
func (c CRIO) Sources(image Image) (Route, error) {
	registries, err := c.registries()
	name := image.Host + "/" + image.Repository
	match, matched := crioRegistry{}, ""
	for _, registry := range registries {
		registry.Prefix = cmp.Or(registry.Prefix, registry.Location)
		if part := matchedPart(registry.Prefix, name, image.Host); part != "" && len(registry.Prefix) >= len(match.Prefix) {
			match, matched = registry, part
		}
	}
	route := Route{OtherLogins: true}
	if match.Blocked {
		route.Blocked = "registries.conf blocks " + match.Prefix
	}
	mirrors := slices.DeleteFunc(match.Mirror, func(mirror crioLocation) bool {
		if isDigest(image.Version) {
			return mirror.PullFrom == "tag-only"
		}
		return match.DigestOnly || mirror.PullFrom == "digest-only"
	})
	for _, place := range append(mirrors, match.crioLocation) {
		host, repository, _ := strings.Cut(cmp.Or(place.Location, matched)+name[len(matched):], "/")
		source := certificatesIn(hostDirectory([]string{c.Etc + "/containers/certs.d", c.Etc + "/docker/certs.d"}, host))
		source.Scheme, source.Host, source.Path, source.Login = "https", server(host), "/v2/"+repository, c.loginFor(host)
		source.SkipVerify = place.Insecure || reach.IsLocal(host) || slices.Contains(c.Insecure, host)
		source.OrPlain = source.SkipVerify
		route.Sources = append(route.Sources, source)
	}
	return route, err
}

// matchedPart returns the beginning of a name that a prefix stands for, or "".
func matchedPart(prefix, name, host string) string {
	switch suffix, wild := strings.CutPrefix(prefix, "*"); {
	case wild && strings.HasSuffix(host, suffix):
		return host
	case strings.HasPrefix(name+"/", prefix+"/"):
		return prefix
	}
	return ""
}

func (c CRIO) registries() (all []crioRegistry, err error) {
	main := c.Etc + "/containers/registries.conf"
	dropIns, _ := filepath.Glob(main + ".d/*.conf") // the pattern is well formed
	for _, path := range slices.Insert(dropIns, 0, main) {
		text, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		var file struct {
			Registry []crioRegistry
			// Registries is the file's first form.
			Registries struct{ Insecure, Block struct{ Registries []string } }
		}
		if err := DecodeTOML(text, &file); err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", path, err)
		}
		all = append(all, file.Registry...)
		for _, host := range slices.Concat(file.Registries.Insecure.Registries, file.Registries.Block.Registries) {
			all = append(all, crioRegistry{crioLocation: crioLocation{Location: host, Insecure: true}, Blocked: slices.Contains(file.Registries.Block.Registries, host)})
		}
	}
	return all, nil
}

func (c CRIO) loginFor(host string) Login {
	for _, path := range c.LoginFiles {
		var file struct{ Auths map[string]writtenLogin }
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &file) == nil {
			if login := (Containerd{Auths: file.Auths}).loginFor(host); login != (Login{}) {
				return login
			}
		}
	}
	return Login{}
}
