package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	mainPackage  = "./cmd/kubeadm-lint"
	buildPackage = "github.com/kubeadm-lint/kubeadm-lint/internal/build"
)

// goFor runs the go command for a platform, without the settings by which one machine's output would differ from another's.
func goFor(platform string, args ...string) (string, error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s: %w", args[0], platform, err)
	}
	return strings.TrimSpace(string(output)), nil
}

// The binary travels to every node, and inlining and padding in these packages add a tenth to its size.
// The hook spends its time in others: the runtime, and the reader of YAML.
var notInlined = []string{
	"github.com/...", "k8s.io/...", "sigs.k8s.io/...", "golang.org/...", "gopkg.in/...", "go.yaml.in/yaml/v2", "vendor/...",
	"net/...", "mime/...", "crypto/...", "math/big", "encoding/...", "regexp/...", "compress/...", "debug/...", "internal/zstd",
	"text/...", "os/exec", "os/user", "container/...", "log/...", "hash/...", "context", "io/fs",
}

// Without inlining, each loop over one of these packages' iterators allocates, which costs the hook a seventh of its time.
var inlined = []string{"./internal/catalog", "./internal/yamldoc", "./internal/model", "./internal/secret"}

func compile(platform, id string) (file, error) {
	dir, err := os.MkdirTemp("", "collection")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "binary")
	args := []string{"build"}
	for _, pattern := range notInlined {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if _, err := goFor(platform, append(args, "-ldflags=-s -w -funcalign=4 -X "+buildPackage+".ID="+id, "-o", path, mainPackage)...); err != nil {
		return file{}, err
	}
	content, err := os.ReadFile(path)
	return file{name: "libexec/kubeadm_lint_" + strings.ReplaceAll(platform, "/", "_"), content: content, executable: true}, err
}

// thirdPartyNotices gathers the licences and notices of Go and of every package that is linked into a binary.
func thirdPartyNotices(platforms []string) (file, error) {
	goroot, err := goFor(platforms[0], "env", "GOROOT")
	if err != nil {
		return file{}, err
	}
	// Some distributions keep Go's licence one level up.
	packages := []string{"Go\t" + filepath.Dir(goroot) + "\t" + goroot}
	for _, platform := range platforms {
		list, err := goFor(platform, "list", "-deps", "-f",
			"{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}", mainPackage)
		if err != nil {
			return file{}, err
		}
		packages = append(packages, strings.Split(list, "\n")...)
	}
	slices.Sort(packages)

	var text strings.Builder
	text.WriteString("The binaries in libexec contain the following software.\n")
	seen := map[string]bool{}
	for _, line := range packages {
		fields := strings.Split(line, "\t")
		paths := legalFiles(fields[1], fields[2])
		if len(paths) == 0 {
			return file{}, fmt.Errorf("%s has no licence file", fields[0])
		}
		for _, path := range paths {
			if seen[path] {
				continue
			}
			seen[path] = true
			content, err := os.ReadFile(path)
			if err != nil {
				return file{}, err
			}
			fmt.Fprintf(&text, "\n===== %s: %s =====\n\n%s", fields[0], filepath.Base(path), content)
		}
	}
	return file{name: "THIRD-PARTY-NOTICES", content: []byte(text.String())}, nil
}

var legalName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([._-].*)?$`)

// legalFiles looks in a package's directory and in each above it, up to its module's: copied code brings its own licence.
func legalFiles(module, dir string) (paths []string) {
	for ; strings.HasPrefix(dir, module); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // the caller refuses a package with no licence
		for _, entry := range entries {
			if !entry.IsDir() && legalName.MatchString(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
		if dir == module {
			break
		}
	}
	return paths
}
