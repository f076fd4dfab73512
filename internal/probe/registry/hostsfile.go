package registry

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// hostTable is the settings of one host in a hosts.toml.
type hostTable struct {
	Capabilities []string
	CA, Client   any
	SkipVerify   *bool `toml:"skip_verify"`
	Header       map[string]any
	OverridePath bool `toml:"override_path"`
}

// readHostDirectory gives at least one source. containerd only logs that a hosts.toml is broken, and goes on without it.
func (c Containerd) readHostDirectory(dir string) (Route, error) {
	file := filepath.Join(dir, "hosts.toml")
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Route{}, err
	}
	route := Route{Sources: []Source{certificatesIn(dir)}}
	if len(text) == 0 {
		return route, nil
	}
	if sources, err := c.parseHosts(dir, text); err != nil {
		route.Remark = fmt.Sprintf("containerd passes over %s, since %v", file, err)
	} else {
		route.Sources = sources
	}
	return route, nil
}

// certificatesIn reads a directory in Docker's layout: CAs end in .crt, and client certificates in .cert and .key.
func certificatesIn(dir string) (source Source) {
	entries, _ := os.ReadDir(dir) // a directory that is not there has none
	for _, entry := range entries {
		switch file := filepath.Join(dir, entry.Name()); filepath.Ext(file) {
		case ".crt":
			source.Authorities = append(source.Authorities, file)
		case ".cert":
			key := strings.TrimSuffix(file, ".cert") + ".key"
			if _, err := os.Stat(key); err != nil {
				key = file
			}
			source.Clients = append(source.Clients, [2]string{file, key})
		}
	}
	return source
}

// DecodeTOML reads a configuration. Its error quotes nothing, since the text may hold a password.
func DecodeTOML(text []byte, into any) error {
	err := toml.Unmarshal(text, into)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return fmt.Errorf("line %d is not TOML of the right form", line)
	} else if err != nil {
		return errors.New("it is not TOML of the right form")
	}
	return nil
}

func (c Containerd) parseHosts(dir string, text []byte) ([]Source, error) {
	var file struct {
		hostTable
		Server string
		Host   map[string]hostTable
	}
	var keys map[string]any // an empty table leaves file.Host nil
	if err := cmp.Or(DecodeTOML(text, &file), DecodeTOML(text, &keys)); err != nil {
		return nil, err
	}
	if keys["host"] == nil && c.NeedsHostTable {
		return nil, errors.New("before 1.7.32 it needs a table [host], which may be empty")
	}
	var sources []Source
	for _, name := range hostsInOrder(text) {
		source, err := file.Host[name].source(name, dir)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	last, err := file.source(file.Server, dir)
	return append(sources, last), err
}

// hostsInOrder lists the tables [host.NAME], whose order a map does not keep.
func hostsInOrder(text []byte) (names []string) {
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if table := parser.Expression(); table.Kind == unstable.Table {
			var key []string
			for part := table.Key(); part.Next(); {
				key = append(key, string(part.Node().Data))
			}
			if len(key) > 1 && key[0] == "host" && !slices.Contains(names, key[1]) {
				names = append(names, key[1])
			}
		}
	}
	return names
}

func (t hostTable) source(name, dir string) (Source, error) {
	source := Source{SkipVerify: t.SkipVerify != nil && *t.SkipVerify, Header: http.Header{}}
	inDir := func(file string) string {
		if filepath.IsAbs(file) {
			return file
		}
		return filepath.Join(dir, file)
	}
	for _, item := range items(t.CA) {
		source.Authorities = append(source.Authorities, inDir(fmt.Sprint(item)))
	}
	for _, item := range items(t.Client) {
		if pair := items(item); len(pair) > 0 {
			source.Clients = append(source.Clients, [2]string{inDir(fmt.Sprint(pair[0])), inDir(fmt.Sprint(pair[len(pair)-1]))})
		}
	}
	for header, values := range t.Header {
		for _, value := range items(values) {
			source.Header.Add(header, fmt.Sprint(value))
		}
	}
	source.NoTags, source.NoContent = len(t.Capabilities) > 0, len(t.Capabilities) > 0
	for _, capability := range t.Capabilities {
		switch strings.ToLower(capability) {
		case "resolve":
			source.NoTags = false
		case "pull":
			source.NoContent = false
		case "push", "referrers":
		default:
			return source, fmt.Errorf("'%s' is no capability", capability)
		}
	}
	if name == "" {
		return source, nil
	}
	if !strings.HasPrefix(name, "http") {
		name = "https://" + name
	}
	address, err := url.Parse(name)
	if err != nil {
		return source, errors.New("one of its hosts is not a URL")
	}
	source.Scheme, source.Host, source.Path = address.Scheme, address.Host, strings.TrimSuffix(path.Clean("/"+address.Path), "/")
	if !t.OverridePath && !strings.HasSuffix(source.Path, "/v2") {
		source.Path += "/v2"
	}
	if source.Scheme == "http" && address.Port() != "80" && (t.CA != nil || t.Client != nil || t.SkipVerify != nil) {
		source.Scheme, source.OrPlain = "https", true
	}
	return source, nil
}

// items reads a value that may be a list or its only item.
func items(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
