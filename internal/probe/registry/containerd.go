package registry

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

// Containerd is the table "registry" of containerd's CRI plugin, as its status or its file has it.
type Containerd struct {
	ConfigPath string `toml:"config_path"`
	Mirrors    map[string]struct{ Endpoint []string }
	Configs    map[string]struct {
		Auth *writtenLogin
		TLS  *struct {
			InsecureSkipVerify        bool `json:"insecure_skip_verify"`
			CAFile, CertFile, KeyFile string
		}
	}
	Auths   map[string]writtenLogin
	Headers map[string][]string

	// OnePath tells that ConfigPath is not taken for a list of directories.
	OnePath bool `json:"-" toml:"-"`
	// NeedsHostTable tells that a hosts.toml counts only if it has a table [host].
	NeedsHostTable bool `json:"-" toml:"-"`
}

// writtenLogin is the ways in which a file may give a login.
type writtenLogin struct{ Username, Password, Auth, IdentityToken string }

func (l writtenLogin) login() Login {
	switch {
	case l.Username != "":
		return Login{l.Username, l.Password}
	case l.IdentityToken != "":
		return Login{Secret: l.IdentityToken}
	}
	decoded, _ := base64.StdEncoding.DecodeString(l.Auth) // what cannot be decoded is no login
	user, password, _ := strings.Cut(string(decoded), ":")
	return Login{user, strings.Trim(password, "\x00")}
}

// Sources follows registryHosts.
// https://github.com/containerd/containerd/blob/v2.2.10/internal/cri/server/images/image_pull.go
func (c Containerd) Sources(image Image) (route Route, err error) {
	if len(c.Mirrors) > 0 || c.ConfigPath == "" {
		route.Sources, err = c.mirrors(image.Host)
	} else {
		route, err = c.hosts(image.Host)
	}
	for i := range route.Sources {
		source := &route.Sources[i]
		source.Path, source.Login = source.Path+"/"+image.Repository, c.loginFor(source.Host)
		if source.Host != image.Host && source.Host != server(image.Host) {
			source.Namespace = image.Host
		}
		own := source.Header
		source.Header = http.Header{}
		for _, headers := range []http.Header{c.Headers, own} {
			for name, values := range headers {
				source.Header[http.CanonicalHeaderKey(name)] = values
			}
		}
	}
	return route, err
}

func (c Containerd) loginFor(host string) Login {
	for endpoint, login := range c.Auths {
		if address, err := url.Parse(endpoint); endpoint == host || err == nil && address.Host == host {
			return login.login()
		}
	}
	return cmp.Or(c.Configs[host].Auth, new(writtenLogin)).login()
}

// mirrors reads the older form, after which the registry itself is always tried.
func (c Containerd) mirrors(host string) ([]Source, error) {
	mirror, named := c.Mirrors[host]
	if !named {
		mirror = c.Mirrors["*"]
	}
	var sources []Source
	for i, endpoint := range append(slices.Clone(mirror.Endpoint), server(host)) {
		if i == len(mirror.Endpoint) && slices.ContainsFunc(sources, func(s Source) bool { return s.Host == host }) {
			break
		}
		switch name, _, _ := strings.Cut(endpoint, "/"); {
		case strings.Contains(endpoint, "://"):
		case reach.IsLocal(name):
			endpoint = "http://" + endpoint
		default:
			endpoint = "https://" + endpoint
		}
		address, err := url.Parse(endpoint)
		if err != nil {
			return nil, fmt.Errorf("a mirror of %s is not a URL", host)
		}
		source := Source{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(cmp.Or(address.Path, "/v2"), "/")}
		if tls := c.Configs[address.Host].TLS; tls != nil {
			source.SkipVerify = tls.InsecureSkipVerify
			if tls.CAFile != "" {
				source.Authorities = []string{tls.CAFile}
			}
			if tls.CertFile != "" {
				source.Clients = [][2]string{{tls.CertFile, tls.KeyFile}}
			}
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// hosts reads the directory of a registry under config_path.
// https://github.com/containerd/containerd/blob/v2.2.10/core/remotes/docker/config/hosts.go
func (c Containerd) hosts(host string) (Route, error) {
	route := Route{Sources: []Source{{}}}
	switch dir := hostDirectory(filepath.SplitList(c.ConfigPath), host); {
	case dir == "":
	case c.OnePath && strings.Contains(c.ConfigPath, ":"):
		route.Remark = fmt.Sprintf("this containerd passes over %s unless its config_path is one directory, and it is %s", dir, c.ConfigPath)
	default:
		var err error
		if route, err = c.readHostDirectory(dir); err != nil {
			return route, err
		}
	}
	if last := &route.Sources[len(route.Sources)-1]; last.Host == "" {
		last.Scheme, last.Host, last.Path, last.NoTags, last.NoContent = "https", server(host), "/v2", false, false
		if reach.IsLocal(host) {
			last.SkipVerify, last.OrPlain = true, true
		}
	}
	return route, nil
}

func hostDirectory(roots []string, host string) string {
	names := []string{host, "_default"}
	if i := strings.LastIndex(host, ":"); i > 0 {
		names = slices.Insert(names, 0, host[:i]+"_"+host[i+1:]+"_")
	}
	for _, root := range roots {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(root, name)); err == nil {
				return filepath.Join(root, name)
			}
		}
	}
	return ""
}
