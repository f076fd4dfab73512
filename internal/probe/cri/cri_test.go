package cri

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"net"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/encoding/protowire"
)

func framed(fields ...[]byte) []byte {
	body := slices.Concat(fields...)
	return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...)
}

func nested(fields ...[]byte) []byte { return bytesField(1, slices.Concat(fields...)) }

func condition(kind string, more ...[]byte) []byte {
	return nested(append(more, bytesField(conditionType, []byte(kind)))...)
}

func configEntry(text string) []byte {
	return bytesField(replyInfo, slices.Concat(bytesField(entryKey, []byte("config")), bytesField(entryValue, []byte(text))))
}

const containerdSettings = `{"systemdCgroup": true, "containerdRootDir": "/data",
	"containerd": {"defaultRuntimeName": "runc", "runtimes": {"runc": {"runtimeType": "io.containerd.runc.v2", "options": null}}}}`

var (
	versionReply = framed(bytesField(versionName, []byte("crun")), bytesField(versionNumber, []byte("2.0")))
	readyReply   = framed(nested(condition("RuntimeReady", trueField(conditionTrue)), condition("NetworkReady")), configEntry(containerdSettings))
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
		"cgroupfs": {status: framed(), settings: framed(nested(trueField(1))), want: Runtime{HasRuntimeConfig: true, TellsDriver: true, CgroupDriver: "cgroupfs"}},
		"silent":   {status: framed(configEntry("not JSON")), settings: framed(), want: Runtime{HasRuntimeConfig: true}},
		"unready":  {status: framed(nested(condition("RuntimeReady", bytesField(conditionReason, []byte("Down"))))), want: Runtime{NotReady: "Down"}},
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
			c.want.Name, c.want.Version = "crun", "2.0"
			if diff := cmp.Diff(c.want, got); diff != "" || (err == nil) != (c.err == "") || !strings.Contains(fmt.Sprint(err), c.err) {
				t.Errorf("error %v, want %q\n%s", err, c.err, diff)
			}
		})
	}
}

func FuzzReply(f *testing.F) {
	for _, seed := range [][]byte{versionReply, readyReply, framed(nested(trueField(1))), framed([]byte{0x0b, 0x0b, 0x0c}), {1, 0, 0, 0, 0}, {0, 0xff, 0xff, 0xff, 0xff}} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		// Framing the body as well lets the fuzzer past the length that it has to match.
		for _, body := range [][]byte{body, framed(body)} {
			reply, err := decodeReply("0", "", body)
			if err != nil {
				continue
			}
			expectProtobufAgrees(t, reply, body[frameHeader:])
			var runtime Runtime
			_, _ = readStatus(reply, &runtime), readRuntimeConfig(reply, &runtime)
			if !slices.Contains([]string{"", "systemd", "cgroupfs"}, runtime.CgroupDriver) || runtime.TellsDriver && runtime.CgroupDriver == "" {
				t.Errorf("the driver is %q", runtime.CgroupDriver)
			}
		}
	})
}

// expectProtobufAgrees holds our reader to protobuf's own, which takes smaller field numbers.
func expectProtobufAgrees(t *testing.T, m message, data []byte) {
	for _, f := range m {
		if f.id > math.MaxInt32 {
			return
		}
		id, wireType, length := protowire.ConsumeField(data)
		if length < 0 || uint64(id) != f.id || uint64(wireType) != f.wireType || !bytes.HasSuffix(data[:length], f.bytes) {
			t.Fatalf("we read %+v, and protobuf field %d of type %d and length %d", f, id, wireType, length)
		}
		data = data[length:]
	}
	if len(data) > 0 {
		t.Errorf("%d bytes are left", len(data))
	}
}
