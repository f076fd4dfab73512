package kubeapi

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

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

type kubeconfig struct {
	CurrentContext            string `json:"current-context"`
	Contexts, Clusters, Users []entry
}

// entry is an item of any of a kubeconfig's three lists.
type entry struct {
	Name    string
	Context struct{ Cluster, User string }
	Cluster server
	User    user
}

type server struct {
	URL        string `json:"server"`
	ServerName string `json:"tls-server-name,omitempty"`
	Insecure   bool   `json:"insecure-skip-tls-verify,omitempty"`
	CAFile     string `json:"certificate-authority,omitempty"`
	CA         []byte `json:"certificate-authority-data,omitempty"`
	Proxy      string `json:"proxy-url,omitempty"`
	// Uncompressed is only passed on to a plugin, since this client never asks for compression.
	Uncompressed bool        `json:"disable-compression,omitempty"`
	Extensions   []extension `json:"extensions,omitempty"`
}

type extension struct {
	Name      string
	Extension json.RawMessage
}

type user struct {
	CertificateFile            string `json:"client-certificate"`
	Certificate                []byte `json:"client-certificate-data"`
	KeyFile                    string `json:"client-key"`
	Key                        []byte `json:"client-key-data"`
	Token, TokenFile, Username string
	Exec                       *plugin
	AuthProvider               *struct{} `json:"auth-provider"`

	As       string
	AsUID    string              `json:"as-uid"`
	AsGroups []string            `json:"as-groups"`
	AsExtra  map[string][]string `json:"as-user-extra"`
}

// kubeconfigFiles returns the given file, or else those of $KUBECONFIG, or else kubeadm's.
func kubeconfigFiles(given string) []string {
	if listed := filepath.SplitList(os.Getenv("KUBECONFIG")); given == "" && len(listed) > 0 {
		return listed
	}
	return []string{cmp.Or(given, AdminConf)}
}

// currentContext merges files as kubectl does: a missing one is passed over, and the first to define a name wins.
func currentContext(files []string) (server, user, error) {
	var all kubeconfig
	found := false
	for _, path := range files {
		file, err := readKubeconfig(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return server{}, user{}, err
		}
		found = true
		all = kubeconfig{
			cmp.Or(all.CurrentContext, file.CurrentContext),
			append(all.Contexts, file.Contexts...), append(all.Clusters, file.Clusters...), append(all.Users, file.Users...),
		}
	}
	if !found {
		return server{}, user{}, errors.New("it does not exist; name another, or run on a control-plane node")
	}
	if all.CurrentContext == "" {
		return server{}, user{}, errors.New("it is empty, or has no current-context")
	}
	context, err := find(all.Contexts, "context", all.CurrentContext)
	if err != nil {
		return server{}, user{}, err
	}
	cluster, err := find(all.Clusters, "cluster", context.Context.Cluster)
	if err != nil {
		return server{}, user{}, err
	}
	identity, _ := find(all.Users, "user", context.Context.User) // without one, requests are anonymous
	if err := validate(cluster.Cluster, identity.User); err != nil {
		return server{}, user{}, err
	}
	err = readFiles(&cluster.Cluster, &identity.User)
	return cluster.Cluster, identity.User, err
}

func find(entries []entry, noun, name string) (entry, error) {
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.Name == name }); i >= 0 {
		return entries[i], nil
	}
	return entry{}, fmt.Errorf("it has no %s %s", noun, words.Quote(name))
}

// readKubeconfig makes a file's paths absolute: they count from its own directory.
func readKubeconfig(path string) (file kubeconfig, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	if err := decode(content, &file); err != nil {
		return file, fmt.Errorf("%s is broken: %w", filepath.Base(path), err)
	}
	if name, repeated := repeatedName(file.Contexts, file.Clusters, file.Users); repeated {
		return file, fmt.Errorf("%s has two entries named %s in one list", filepath.Base(path), words.Quote(name))
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	resolve := func(paths ...*string) {
		for _, path := range paths {
			if *path != "" && !filepath.IsAbs(*path) {
				*path = filepath.Join(dir, *path)
			}
		}
	}
	for i := range file.Clusters {
		resolve(&file.Clusters[i].Cluster.CAFile)
	}
	for i := range file.Users {
		u := &file.Users[i].User
		resolve(&u.CertificateFile, &u.KeyFile, &u.TokenFile)
		if u.Exec != nil && strings.Contains(u.Exec.Command, "/") {
			resolve(&u.Exec.Command)
		}
	}
	return file, err
}

// decode goes through yamldoc, because the errors of YAML libraries can quote a token.
func decode(content []byte, into any) error {
	source, refusal := yamldoc.NewSource(content)
	if refusal != nil {
		return errors.New("it is not text, or is too large")
	}
	document := source.Whole()
	if document.Root == nil {
		return fmt.Errorf("line %d cannot be read as YAML", document.Problems[0].Pos.Line)
	}
	text, err := json.Marshal(document.Root.Value())
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

// readFiles puts the content of the files that the entries name in place of the names.
func readFiles(s *server, u *user) error {
	var failures []error
	read := func(path *string, inline []byte) []byte {
		if *path == "" {
			return inline
		}
		content, err := os.ReadFile(*path)
		failures, *path = append(failures, err), ""
		return content
	}
	s.CA, u.Certificate = read(&s.CAFile, s.CA), read(&u.CertificateFile, u.Certificate)
	if len(u.Certificate) > 0 {
		u.Key = read(&u.KeyFile, u.Key)
	}
	if u.TokenFile != "" {
		// The file wins, and a token beside it stands in while the file is missing or empty.
		content, err := os.ReadFile(u.TokenFile)
		if u.Token = cmp.Or(strings.TrimSpace(string(content)), u.Token); u.Token == "" {
			failures = append(failures, err, fmt.Errorf("its tokenFile %s is empty", u.TokenFile))
		}
	}
	return cmp.Or(failures...)
}
