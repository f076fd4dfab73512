package main

import (
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// release is one Kubernetes minor, pinned by a module file of its own.
type release struct {
	minor     int
	tag       string
	goVersion string
	modFile   string
}

var (
	tagLine = regexp.MustCompile(`k8s\.io/kubernetes (v1\.(\d+)\.\S+)`)
	goLine  = regexp.MustCompile(`(?m)^go (\S+)$`)
)

const ownModule = "github.com/kubeadm-lint/kubeadm-lint/tools/catalog"

func modFileOf(name string) string { return filepath.Join("releases", name+".mod") }

func loadRelease(name string) (release, error) {
	text, err := os.ReadFile(modFileOf(name))
	if err != nil {
		return release{}, err
	}
	tag, goVersion := tagLine.FindStringSubmatch(string(text)), goLine.FindStringSubmatch(string(text))
	if tag == nil || goVersion == nil {
		return release{}, fmt.Errorf("%s names no Kubernetes tag or no Go version", modFileOf(name))
	}
	minor, err := strconv.Atoi(tag[2])
	return release{minor: minor, tag: tag[1], goVersion: goVersion[1], modFile: modFileOf(name)}, err
}

func pinnedReleases() ([]string, error) {
	files, err := filepath.Glob(modFileOf("1.*"))
	for i, file := range files {
		files[i] = strings.TrimSuffix(filepath.Base(file), ".mod")
	}
	return files, err
}

// newerGo builds the releases that the installed Go is too old for.
const newerGo = "go1.27.3"

func goCommand(needs string, args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=-buildvcs=false")
	if version.Compare(runtime.Version(), "go"+needs) < 0 {
		command.Env = append(command.Env, "GOTOOLCHAIN="+newerGo)
	}
	command.Stderr = os.Stderr
	return command
}

// build compiles a package against the release. Optimising would only add to the time.
func (r release) build(pkg, output string, flags ...string) error {
	const stamp = " -X k8s.io/component-base/version."
	ldflags := "-s -w" + stamp + "gitVersion=" + r.tag + stamp + "gitMajor=1" + stamp + "gitMinor=" + strconv.Itoa(r.minor)
	// A probe's file that needs a package of newer releases says so by a tag such as since36.
	var tags []string
	for minor := 30; minor <= r.minor; minor++ {
		tags = append(tags, "since"+strconv.Itoa(minor))
	}
	args := []string{
		"build", "-mod=mod", "-modfile=" + r.modFile, "-tags=" + strings.Join(tags, ","),
		"-gcflags=all=-N -l -dwarf=false", "-ldflags=" + ldflags, "-o", output,
	}
	if err := goCommand(r.goVersion, slices.Concat(args, flags, []string{pkg})...).Run(); err != nil {
		return fmt.Errorf("building %s for %s: %w", pkg, r.tag, err)
	}
	return nil
}

// download returns the directory of a module in the version that the release uses.
func (r release) download(module string) (string, error) {
	answer, err := goCommand(r.goVersion, "mod", "download", "-json", "-modfile="+r.modFile, module).Output()
	if err != nil {
		return "", fmt.Errorf("downloading %s for %s: %w: %s", module, r.tag, err, answer)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(answer, &downloaded)
	return downloaded.Dir, err
}
