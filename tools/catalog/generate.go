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
	dir, err := os.MkdirTemp("", "catalog")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for _, name := range names {
		r, err := loadRelease(name)
		if err != nil {
			return err
		}
		log.Print("probing ", r.tag)
		if err := update(r, probes, dir, only == ""); err != nil {
			return err
		}
	}
	return nil
}

// update writes the rows of one release. etcd comes last, because kubeadm's rows tell its version.
func update(r release, probes []string, dir string, replace bool) error {
	own := slices.DeleteFunc(slices.Clone(probes), func(source string) bool { return filepath.Base(filepath.Dir(source)) == etcdName })
	rows, err := probe(r, own, dir)
	if err != nil {
		return err
	}
	if err := updateTables(dataDir, r.minor, rows, replace); err != nil || len(own) == len(probes) {
		return err
	}
	if rows, err = probeEtcd(r, dir); err != nil {
		return err
	}
	return updateTables(dataDir, r.minor, rows, false)
}

// probe builds in dir, and runs, one program for each component. One program for all would mix their global flags and gates.
func probe(r release, probes []string, dir string) ([]string, error) {
	rows := []string{"names\tconstant\ttag\t" + r.tag}
	for _, source := range probes {
		name := filepath.Base(filepath.Dir(source))
		program := filepath.Join(dir, name)
		if err := r.build("./probe/"+name, program); err != nil {
			return nil, err
		}
		printed, err := rowsOf(program)
		if err != nil {
			return nil, err
		}
		rows = append(rows, printed...)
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

func rowsOf(program string) ([]string, error) {
	command := exec.Command(program)
	command.Env, command.Stderr = []string{}, os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("probing %s: %w", filepath.Base(program), err)
	}
	return strings.Split(strings.TrimSuffix(string(output), "\n"), "\n"), nil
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
