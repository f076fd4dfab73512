package cri

import (
	"encoding/binary"
	"fmt"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/rpc"
)

func framed(fields ...[]byte) []byte {
	body := slices.Concat(fields...)
	return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...)
}

func nested(fields ...[]byte) []byte { return rpc.BytesField(1, slices.Concat(fields...)) }

func condition(kind string, more ...[]byte) []byte {
	return nested(append(more, rpc.BytesField(conditionType, []byte(kind)))...)
}

func configEntry(text string) []byte {
	return rpc.BytesField(replyInfo, slices.Concat(rpc.BytesField(entryKey, []byte("config")), rpc.BytesField(entryValue, []byte(text))))
}

const containerdSettings = `{"systemdCgroup": true, "containerdRootDir": "/data",
	"containerd": {"defaultRuntimeName": "runc", "runtimes": {"runc": {"runtimeType": "io.containerd.runc.v2", "options": null}}}}`

var (
	versionReply = framed(rpc.BytesField(versionName, []byte("crun")), rpc.BytesField(versionNumber, []byte("2.0")))
	readyReply   = framed(nested(condition("RuntimeReady", rpc.TrueField(conditionTrue)), condition("NetworkReady")), configEntry(containerdSettings))
)

// serve answers the methods that it has a reply for.
func serve(t *testing.T, replies map[string][]byte) *Client {
	listener, err := net.Listen("unix", filepath.Join(t.TempDir(), "s"))
	if err != nil {
		t.Fatal(err)
	}
	server := &http.Server{Protocols: new(http.Protocols), Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch reply, ok := replies[path.Base(r.URL.Path)]; {
		case !ok:
			w.Header().Set("Grpc-Status", "12")
		case reply == nil:
			w.Header()["Grpc-Status"], w.Header()["Grpc-Message"] = []string{"2"}, []string{"not%20initialized"}
		default:
			w.Header().Set("Trailer", "Grpc-Status")
			fmt.Fprintf(w, "%s", reply)
			w.Header().Set("Grpc-Status", "0")
		}
	})}
	server.Protocols.SetUnencryptedHTTP2(true)
	go server.Serve(listener) //nolint:errcheck // it ends with the test
	t.Cleanup(func() { server.Close() })
	return New("unix://" + listener.Addr().String())
}

func TestDescribe(t *testing.T) {
	for name, c := range map[string]struct {
		status, settings []byte
		want             Runtime
		err              string
	}{
		"old":      {status: readyReply, want: Runtime{CgroupDriver: "cgroupfs", Root: "/data"}},
		"systemd":  {status: readyReply, settings: framed(nested()), want: Runtime{HasRuntimeConfig: true, TellsDriver: true, CgroupDriver: "systemd", Root: "/data"}},
		"cgroupfs": {status: framed(), settings: framed(nested(rpc.TrueField(1))), want: Runtime{HasRuntimeConfig: true, TellsDriver: true, CgroupDriver: "cgroupfs"}},
		"silent":   {status: framed(configEntry("not JSON")), settings: framed(), want: Runtime{HasRuntimeConfig: true}},
		"unready":  {status: framed(nested(condition("RuntimeReady", rpc.BytesField(conditionReason, []byte("Down"))))), want: Runtime{NotReady: "Down"}},
		"starting": {err: "not initialized (gRPC status 2)"},
		"cut off":  {status: readyReply[:20], err: "malformed"},
		"garbled":  {status: framed(nested([]byte{0xff})), err: "malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			replies := map[string][]byte{"Version": versionReply, "Status": c.status}
			if c.settings != nil {
				replies["RuntimeConfig"] = c.settings
			}
			got, err := serve(t, replies).Describe(t.Context())
			if got.PID != os.Getpid() && runtime.GOOS == "linux" {
				t.Errorf("the runtime is taken to be process %d", got.PID)
			}
			c.want.Name, c.want.Version = "crun", "2.0"
			if diff := cmp.Diff(c.want, got, cmpopts.IgnoreFields(Runtime{}, "Settings", "PID")); diff != "" || (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("error %v, want %q\n%s", err, c.err, diff)
			}
		})
	}
}

func FuzzReply(f *testing.F) {
	for _, seed := range [][]byte{versionReply, readyReply, framed(nested(rpc.TrueField(1)))} {
		f.Add(seed[len(framed()):])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		reply, _ := rpc.Parse(body)
		var runtime Runtime
		_, _ = readStatus(reply, &runtime), readRuntimeConfig(reply, &runtime)
		if !slices.Contains([]string{"", "systemd", "cgroupfs"}, runtime.CgroupDriver) || runtime.TellsDriver && runtime.CgroupDriver == "" {
			t.Errorf("the driver is %q", runtime.CgroupDriver)
		}
	})
}
