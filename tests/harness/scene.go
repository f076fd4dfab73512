package harness

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Scene is a bash file that breaks real nodes and says what our verdict must be. docs/lab.md describes them.
type Scene struct {
	Name, Path string
	text       string
}

// ReadScene reads a scene's file.
func ReadScene(tb testing.TB, path string) Scene {
	tb.Helper()
	return Scene{strings.TrimSuffix(filepath.Base(path), ".sh"), path, Read(tb, path)}
}

// Setting returns the value of a line such as "# nodes 2".
func (s Scene) Setting(name string) string {
	if match := regexp.MustCompile(`(?m)^# ` + name + ` (\S+)$`).FindStringSubmatch(s.text); match != nil {
		return match[1]
	}
	return ""
}

// Calls reports whether the scene's code has a word that matches the pattern.
func (s Scene) Calls(pattern string) bool {
	return regexp.MustCompile(`(?m)^[^#\n]*\b(` + pattern + `)\b`).MatchString(s.text)
}

// Staging is how a scene is played.
type Staging struct {
	// Containerd is one of Containerds.
	Containerd string
	// Prove runs kubeadm after each verdict. Compare runs kubeadm's own preflight before that.
	Prove, Compare bool
}

// Performance is how a scene went.
type Performance struct {
	// Results has a line for each verdict.
	Results []string
	// Log is the file with all that the scene printed.
	Log string
}

// Right reports whether every verdict, and every proof, was as the scene says.
func (p Performance) Right() bool {
	for _, result := range p.Results {
		if !strings.HasPrefix(result, "right") {
			return false
		}
	}
	return len(p.Results) > 0
}

// Play boots fresh nodes, plays the scene on them and removes them. It installs what that needs.
func (s Scene) Play(tb testing.TB, staging Staging) Performance {
	tb.Helper()
	if os.Geteuid() != 0 {
		Unavailable(tb, "needs root for real nodes")
	}
	Need(tb, "/usr/lib/systemd/systemd", "/usr/lib/cni/bridge", "containerd", "runc", "busybox", "cc", "jq", "nft", "openssl", "docker-registry")
	command := exec.Command("timeout", "30m", filepath.Join(LabDir(), "lab"), "run", cmp.Or(s.Setting("nodes"), "1"),
		"bash", "-c", `. "$0"; . "$1"`, filepath.Join(LabDir(), "scene.sh"), s.Path)
	command.Env = append(os.Environ(), s.environment(tb, staging)...)

	played := Performance{Log: Write(tb, filepath.Join(Root(), "bin", "scenes", s.Name+"-containerd-"+staging.Containerd+".log"), "")}
	log, err := os.OpenFile(played.Log, os.O_WRONLY|os.O_APPEND, 0)
	check(tb, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	_ = command.Run() // a scene's status is that of its last command, and says nothing
	for line := range strings.Lines(Read(tb, played.Log)) {
		if result, found := strings.CutPrefix(line, "RESULT "); found {
			played.Results = append(played.Results, strings.TrimSpace(result))
		}
	}
	return played
}

func (s Scene) environment(tb testing.TB, staging Staging) []string {
	tb.Helper()
	release := cmp.Or(s.Setting("release"), Release(Reference).String())
	// A build while the scene plays must not change its binary.
	own := tb.TempDir()
	Must(tb, "cp", Binary(tb), own)
	path := []string{LabDir(), own, labRelease(tb, release)}
	env := []string{"LAB_HOME=" + labHome(tb), "LAB_RELEASE=" + release, "LAB_CONTAINERD=" + staging.Containerd, "LAB_NETWORK=" + s.Setting("network")}
	if s.Calls("new_kube(adm|let)|LAB_NEXT") {
		next := (Release(release) + 1).String()
		labRelease(tb, next)
		env = append(env, "LAB_NEXT="+next)
	}
	if s.Calls("fleet|inventory|kubespray") {
		path = append(path, ansibleBin(tb, NewestAnsible))
		env = append(env, "ANSIBLE_COLLECTIONS_PATH="+Collections(tb), "ANSIBLE_HOME="+own)
		if os.Getenv("KUBESPRAY_DIR") != "" {
			env = append(env, KubesprayNeeds(tb)...)
		}
	}
	if staging.Prove {
		env = append(env, "PROVE=1")
	}
	if staging.Compare {
		env = append(env, "COMPARE=1")
	}
	return append(env, "PATH="+strings.Join(append(path, containerdBin(tb, staging.Containerd), os.Getenv("PATH")), ":"))
}
