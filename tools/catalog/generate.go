package main

import (
	"cmp"
	"debug/buildinfo"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const dataDir = "../../internal/catalog/data"

// telltaleModules move with each Kubernetes minor, so their versions in a kubeadm binary tell its release.
var telltaleModules = []string{"k8s.io/kube-openapi", "k8s.io/utils"}

// generate probes releases. With only set, it runs that one probe and adds its rows, which is quicker while a probe is being written.
func generate(names []string, only string) error {
	probes, err := filepath.Glob(filepath.Join("probe", cmp.Or(only, "*"), "main.go"))
	if err != nil {
		return err
	}
	if len(names) == 0 {
		if names, err = pinnedReleases(); err != nil {
			return err
		}
	}
	for _, name := range names {
		r, err := loadRelease(name)
		if err != nil {
			return err
		}
		log.Print("probing ", r.tag)
		rows, err := probe(r, probes)
		if err != nil {
			return err
		}
		if err := updateTables(dataDir, r.minor, rows, only == ""); err != nil {
			return err
		}
	}
	return nil
}

// probe builds and runs one program for each component. One program for all would mix their global flags and gates.
func probe(r release, probes []string) ([]string, error) {
	dir, err := os.MkdirTemp("", "catalog")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	rows := []string{"names\tconstant\ttag\t" + r.tag}
	for _, source := range probes {
		name := filepath.Base(filepath.Dir(source))
		program := filepath.Join(dir, name)
		if err := r.build("./probe/"+name, program); err != nil {
			return nil, err
		}
		command := exec.Command(program)
		command.Env, command.Stderr = []string{}, os.Stderr
		output, err := command.Output()
		if err != nil {
			return nil, fmt.Errorf("probing %s %s: %w", name, r.tag, err)
		}
		rows = append(rows, strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")...)
		if name == "kubeadm" {
			modules, err := telltaleRows(program)
			if err != nil {
				return nil, err
			}
			rows = append(rows, modules...)
		}
	}
	return rows, nil
}

func telltaleRows(program string) ([]string, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	var rows []string
	for _, module := range info.Deps {
		if slices.Contains(telltaleModules, module.Path) {
			rows = append(rows, "names\tkubeadm-dependency\t"+module.Path+"\t"+module.Version)
		}
	}
	return rows, nil
}
