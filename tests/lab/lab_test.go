// Package lab_test holds our verdicts to real nodes. docs/lab.md describes the lab and its scenes.
package lab_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

var (
	prove       = flag.Bool("prove", harness.Full(), "run kubeadm after each verdict, and hold the scene's label to what happens")
	compare     = flag.Bool("compare", false, "prove, and say what kubeadm's own preflight does")
	containerds = flag.String("containerd", "", "the runtimes to play on: 1.6, 2 or 1.6,2")
	printAll    = flag.Bool("print", false, "print each scene's results as it ends")
)

func TestScenes(t *testing.T) {
	for _, scene := range chosen(t) {
		for _, containerd := range runtimes(scene) {
			t.Run(scene.Name+"/containerd-"+containerd, func(t *testing.T) {
				t.Parallel()
				start := time.Now()
				played := scene.Play(t, harness.Staging{Containerd: containerd, Prove: *prove || *compare, Compare: *compare})
				results := strings.Join(played.Results, "\n    ")
				if *printAll {
					fmt.Printf("%s on containerd %s, %.0f s\n    %s\n", scene.Name, containerd, time.Since(start).Seconds(), results)
					results = ""
				}
				if !played.Right() {
					t.Errorf("see %s\n%s", played.Log, results)
				}
			})
		}
	}
}

// chosen returns the scenes that the arguments name, and without any, all or the sample.
func chosen(t *testing.T) []harness.Scene {
	var scenes []harness.Scene
	for _, pattern := range flag.Args() {
		scenes = append(scenes, matching(t, pattern)...)
	}
	if scenes != nil {
		return scenes
	}
	for _, scene := range matching(t, "*") {
		if harness.Full() || inSample(scene) && !playedElsewhere(scene) {
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

// matching takes a pattern for the names of the project's scenes, or for files, from the checkout's top.
func matching(t *testing.T, pattern string) []harness.Scene {
	if !strings.HasSuffix(pattern, ".sh") {
		pattern = filepath.Join(harness.LabDir(), "scenes", pattern+".sh")
	} else if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(harness.Root(), pattern)
	}
	paths, _ := filepath.Glob(pattern)
	if paths == nil {
		t.Fatalf("no scene matches %s", pattern)
	}
	var scenes []harness.Scene
	for _, path := range paths {
		scenes = append(scenes, harness.ReadScene(t, path))
	}
	return scenes
}

// inSample takes the scenes that need only a node's boot, and those that ask for it.
func inSample(scene harness.Scene) bool {
	if asked := scene.Setting("sample"); asked != "" {
		return asked == "yes"
	}
	return !scene.Calls("cluster|start|fleet|inventory|kubespray") && scene.Setting("containerd") != "2" && scene.Setting("release") == ""
}

// playedElsewhere spares CI the scenes that it also plays from another directory.
func playedElsewhere(scene harness.Scene) bool {
	dir := os.Getenv("KUBEADM_LINT_TEST_PLAYED")
	_, err := os.Stat(filepath.Join(dir, filepath.Base(scene.Path)))
	return dir != "" && err == nil
}

func runtimes(scene harness.Scene) []string {
	switch {
	case scene.Setting("containerd") != "":
		return []string{scene.Setting("containerd")}
	case *containerds != "":
		return strings.Split(*containerds, ",")
	case harness.Full():
		return harness.Containerds
	}
	return harness.Containerds[:1]
}
