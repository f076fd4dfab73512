package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	etcdName   = "etcd"
	etcdModule = "go.etcd.io/etcd/server/v3"
)

// etcdOf returns the module that pins the etcd minor of a release that the tables already describe.
// Patch releases of kubeadm move to newer etcd patches, so one pin serves a whole minor.
func etcdOf(r release) (release, error) {
	names, err := readTable(filepath.Join(dataDir, "names.tsv"))
	if err != nil {
		return release{}, err
	}
	for row, minors := range names {
		if image, ok := strings.CutPrefix(row, "constant\tetcd\t"); ok && slices.Contains(minors, r.minor) {
			version, _, _ := strings.Cut(image, "-")
			etcd := release{minor: r.minor, tag: "v" + version, goVersion: r.goVersion}
			etcd.modFile = modFileOf("etcd-" + strings.TrimSuffix(version, filepath.Ext(version)))
			return etcd, pinEtcd(&etcd)
		}
	}
	return release{}, fmt.Errorf("the tables name no etcd for %s: generate that release first", r.tag)
}

// pinEtcd writes the module file of a new etcd minor, or takes the Go version from the one that is there.
func pinEtcd(etcd *release) error {
	text, err := os.ReadFile(etcd.modFile)
	if errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(etcd.modFile, fmt.Appendf(nil, "module %s\n\ngo %s\n\nrequire %s %s\n", ownModule, etcd.goVersion, etcdModule, etcd.tag), 0o644)
	}
	if line := goLine.FindSubmatch(text); line != nil {
		etcd.goVersion = string(line[1])
	}
	return err
}

// probeEtcd builds the probe in dir, with etcd's package etcdmain laid over the probe's own, and runs it.
func probeEtcd(r release, dir string) ([]string, error) {
	etcd, err := etcdOf(r)
	if err != nil {
		return nil, err
	}
	listing, err := goCommand(etcd.goVersion, "list", "-mod=mod", "-modfile="+etcd.modFile, "-json=Dir,GoFiles", etcdModule+"/etcdmain").Output()
	if err != nil {
		return nil, err
	}
	var source struct {
		Dir     string
		GoFiles []string
	}
	if err := json.Unmarshal(listing, &source); err != nil {
		return nil, err
	}
	replace := map[string]string{}
	for _, file := range source.GoFiles {
		replace[filepath.Join("probe", etcdName, "etcdmain", file)] = filepath.Join(source.Dir, file)
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return nil, err
	}
	overlayFile, program := filepath.Join(dir, "overlay.json"), filepath.Join(dir, etcdName)
	if err := os.WriteFile(overlayFile, overlay, 0o644); err != nil {
		return nil, err
	}
	if err := etcd.build("./probe/"+etcdName, program, "-overlay="+overlayFile); err != nil {
		return nil, err
	}
	return rowsOf(program)
}
