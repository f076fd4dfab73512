package engine

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/cri"
)

// machine has some files, which are all programs, and a containerd whose PATH is its directory bin.
func machine(t *testing.T, files map[string]string) (dir string, p *process) {
	dir = t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir, &process{
		program: dir + "/own/containerd", arguments: []string{"containerd", "-c", dir + "/config.toml"},
		environment: map[string]string{"PATH": dir + "/bin"}, started: time.Now().Add(time.Minute),
	}
}

func status(version string, handler containerdHandler) cri.Runtime {
	text, _ := json.Marshal(map[string]any{"containerd": map[string]any{"defaultRuntimeName": "a", "runtimes": map[string]any{"a": handler}}})
	return cri.Runtime{Name: "containerd", Version: version, Settings: string(text)}
}

func TestProgramsAreFoundAsContainerdFindsThem(t *testing.T) {
	dir, p := machine(t, map[string]string{"own/containerd-shim-runc-v2": "", "own/runc": "", "bin/crun": "", "bin/containerd-shim": ""})
	crun := containerdHandler{RuntimeType: "io.containerd.runc.v2", RuntimePath: dir + "/bin/containerd-shim"}
	crun.Options.BinaryName = "crun"
	for _, c := range []struct {
		handler    containerdHandler
		firstMajor bool
		want       string
	}{
		{containerdHandler{RuntimeType: "io.containerd.runc.v2"}, false, "[{containerd-shim-runc-v2 /own/containerd-shim-runc-v2 shim} {runc  OCI runtime}]"},
		{crun, false, "[{/bin/containerd-shim /bin/containerd-shim shim} {crun /bin/crun OCI runtime}]"},
		{containerdHandler{RuntimeType: firstShim}, true, "[{containerd-shim /bin/containerd-shim shim}]"},
		{containerdHandler{RuntimeType: firstShim}, false, "[{containerd-shim-v1-linux  shim}]"},
		{containerdHandler{}, true, "[]"},
	} {
		if got := strings.ReplaceAll(fmt.Sprint(c.handler.programs(p, c.firstMajor)), dir, ""); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTheImageSettingsOfContainerd2(t *testing.T) {
	const (
		former = "[plugins.'io.containerd.grpc.v1.cri']\nsandbox_image = 'former'\nregistry.config_path = '/former'\n"
		images = "[plugins.'io.containerd.cri.v1.images']\npinned_images.sandbox = 'pinned'\n"
		both   = "/etc/containerd/certs.d:/etc/docker/certs.d"
	)
	for _, c := range []struct{ version, file, imported, want string }{
		{"v2.2.0", "version = 2\n" + former + images, "", "former /former true"},
		{"v2.2.0", "version = 2\nimports = ['more/a.toml']\n" + former, "", "former /former true"},
		{"v2.2.0", former, "", "usual " + both + " true"},
		{"v2.2.0", "version = 3\n" + former + images, "", "pinned " + both + " true"},
		{"v2.1.4", "version = 3\n" + images, "", "pinned " + both + " false"},
		{"v2.2.0", "version = 3\n" + images + "discard_unpacked_layers = true", "", "pinned " + both + " false"},
		{"v2.2.0", "version = 3\n", "", "usual " + both + " true"},
		{"v2.2.0", "version = 3\nimports = ['more/*.toml', 'config.toml']\n" + images, "version = 3\n[plugins.'io.containerd.cri.v1.images'.registry]\nconfig_path = '/more'", "pinned /more true"},
	} {
		_, p := machine(t, map[string]string{
			"config.toml": c.file, "more/a.toml": c.imported, "own/containerd": "#!/bin/sh\necho \"" + strings.Replace(images, "'pinned'", "'usual'", 1) + `"`,
		})
		setup, err := describeContainerd(t.Context(), status(c.version, containerdHandler{}), p)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(setup.SandboxImage, " ", setup.Containerd.ConfigPath, " ", setup.Containerd.OnePath, setup.Outdated); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
		p.started = time.Now().Add(-time.Minute)
		if setup, _ = describeContainerd(t.Context(), status(c.version, containerdHandler{}), p); setup.Outdated == "" {
			t.Error("a file that is newer than the process is taken to be in force")
		}
	}
}

func TestCRIOTellsItsSettings(t *testing.T) {
	dir, p := machine(t, map[string]string{"bin/crun": ""})
	listener, err := net.Listen("unix", dir+"/s")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	routes := http.NewServeMux()
	routes.HandleFunc("GET /config", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "[crio.runtime]\ndefault_runtime = 'crun'\n[crio.runtime.runtimes.crun]\nmonitor_path = '/absent/conmon'\n[crio.image]\npause_image = 'pause:1'\n")
	})
	go http.Serve(listener, routes) //nolint:errcheck // it ends with the listener
	setup, err := describeCRIO(t.Context(), cri.Runtime{Socket: dir + "/s"}, p)
	want := []Program{{"crun", dir + "/bin/crun", OCIRuntime}, {"/absent/conmon", "", Monitor}}
	if diff := cmp.Diff(want, setup.Programs); err != nil || diff != "" || setup.SandboxImage != "pause:1" || setup.Registries() == nil {
		t.Errorf("%+v, %v\n%s", setup, err, diff)
	}
}

func TestOnlyWhatCannotStartIsAnError(t *testing.T) {
	dir, _ := machine(t, map[string]string{"empty": "", "wrapper": "#!/bin/sh\nexit 2", "lost": "#!/bin/sh\nexec /absent/runc"})
	for name, fails := range map[string]bool{"empty": true, "wrapper": false, "lost": true} {
		if _, err := Start(t.Context(), Program{Path: filepath.Join(dir, name)}); (err != nil) != fails {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatTheStatusOfContainerd1Tells(t *testing.T) {
	const settings = `{"registry": {}, "containerd": {"defaultRuntimeName": "a",
		"runtimes": {"a": {"runtimeType": "io.containerd.runc.v2", "options": {"SystemdCgroup": "true", "NoPivotRoot": false}}}}}`
	for version, needsTable := range map[string]bool{"1.6.20~ds1": true, "v1.7.31": true, "v1.7.32": false} {
		setup, err := describeContainerd(t.Context(), cri.Runtime{Version: version, Settings: settings}, nil)
		if err != nil || setup.Containerd.NeedsHostTable != needsTable || fmt.Sprint(setup.BadOptions) != "[SystemdCgroup]" {
			t.Errorf("%s: got %+v, %+v, %v", version, setup.BadOptions, setup.Containerd, err)
		}
	}
}
