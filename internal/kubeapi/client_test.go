package kubeapi_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serving(t *testing.T, handler http.HandlerFunc) kubeapi.Options {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	path := filepath.Join(t.TempDir(), "kubeconfig")
	must(t, os.WriteFile(path, []byte(kubeconfig("server: '"+server.URL+"'", "")), 0o600))
	return kubeapi.Options{Kubeconfig: path}
}

// faulty serves a ConfigMap, but fails the first requests of one method. It counts those of that method.
func faulty(t *testing.T, method string, failures int32, fail http.HandlerFunc) (kubeapi.Options, *atomic.Int32) {
	requests := new(atomic.Int32)
	return serving(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == method && requests.Add(1) <= failures {
			fail(w, r)
			return
		}
		fmt.Fprint(w, "{}")
	}), requests
}

func TestRequestsAreRepeatedAsClientGoRepeatsThem(t *testing.T) {
	answer := func(status int, retryAfter ...string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header()["Retry-After"] = retryAfter
			w.WriteHeader(status)
		}
	}
	reset := func(w http.ResponseWriter, _ *http.Request) {
		connection, _, _ := http.NewResponseController(w).Hijack()
		_ = connection.(*net.TCPConn).SetLinger(0)
		_ = connection.Close()
	}
	for name, c := range map[string]struct {
		method             string
		failures, requests int32
		fail               http.HandlerFunc
	}{
		"busy for a second":    {"GET", 1, 2, answer(429, "1")},
		"busy for no time":     {"GET", 3, 4, answer(429, "0")},
		"busy for ever":        {"GET", 99, 11, answer(503, "0")},
		"busy while writing":   {"PUT", 1, 2, answer(429, "0")},
		"no pause is named":    {"GET", 1, 1, answer(503)},
		"refused with a pause": {"GET", 1, 1, answer(403, "0")},
		"a read is reset":      {"GET", 1, 2, reset},
		"a write is reset":     {"PUT", 1, 1, reset},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options, ours := faulty(t, c.method, c.failures, c.fail)
			client, err := kubeapi.Connect(options)
			must(t, err)
			ourErr := client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil })

			options, theirs := faulty(t, c.method, c.failures, c.fail)
			reference, err := clientGo(options.Kubeconfig)
			must(t, err)
			_, theirErr := reference.Verb(c.method).AbsPath("/").DoRaw(t.Context())
			if ours.Load() != c.requests || theirs.Load() != c.requests || (ourErr == nil) != (theirErr == nil) {
				t.Errorf("we send %d and get %v; client-go sends %d and gets %v", ours.Load(), ourErr, theirs.Load(), theirErr)
			}
		})
	}
}

func TestPagingStartsAgainWhenItsRevisionIsGone(t *testing.T) {
	pages := []string{`{"metadata": {"continue": "a"}, "items": [{}]}`, "", `{"metadata": {"continue": "b"}, "items": [{}]}`, `{"items": [{}]}`}
	var asked []string
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) {
		if pages[len(asked)] == "" {
			w.WriteHeader(http.StatusGone)
		}
		fmt.Fprint(w, pages[len(asked)])
		asked = append(asked, r.URL.Query().Get("continue"))
	}))
	must(t, err)
	if nodes, err := client.Nodes(); len(nodes) != 2 || err != nil || !slices.Equal(asked, []string{"", "a", "", "b"}) {
		t.Errorf("got %v, %v after asking for %q", nodes, err, asked)
	}
}

func TestAWriteThatDoesNotSucceedIsAnError(t *testing.T) {
	for _, status := range []int{http.StatusFound, http.StatusConflict} {
		options := serving(t, func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), `"resourceVersion":"7"`) {
				w.Header().Set("Location", "/login")
				w.WriteHeader(status)
			}
			fmt.Fprint(w, `{"metadata": {"resourceVersion": "7"}}`)
		})
		options.Timeout = 500 * time.Millisecond
		client, err := kubeapi.Connect(options)
		must(t, err)
		if err := client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil }); err == nil {
			t.Errorf("status %d counts as written", status)
		}
	}
}

func TestAWriteSendsBackOnlyWhatWasRead(t *testing.T) {
	const stored = `{"data":{"kubelet":"x"},"metadata":{"labels":{"a":"b"},"resourceVersion":"7"}}`
	var written []byte
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) {
		written, _ = io.ReadAll(r.Body)
		fmt.Fprint(w, stored)
	}))
	must(t, err)
	must(t, client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil }))
	if string(written) != stored {
		t.Errorf("wrote %s", written)
	}
}

func TestEndlessConflictsAreNamed(t *testing.T) {
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut {
			w.WriteHeader(http.StatusConflict)
		}
		fmt.Fprint(w, "{}")
	}))
	must(t, err)
	err = client.Update(kubeapi.KubeletConfiguration, func(*kubeapi.ConfigMap) (bool, error) { return true, nil })
	if err == nil || !strings.Contains(err.Error(), "each of 50 tries met a conflict") {
		t.Error(err)
	}
}

func TestPagesAreAskedForWithNoEmptyParameter(t *testing.T) {
	pages := map[string]string{"limit=500": `{"metadata": {"continue": "a"}, "items": [{}]}`, "continue=a&limit=500": `{"items": [{}, {}]}`}
	client, err := kubeapi.Connect(serving(t, func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, pages[r.URL.RawQuery]) }))
	must(t, err)
	if nodes, err := client.Nodes(); len(nodes) != 3 || err != nil {
		t.Errorf("got %v, %v", nodes, err)
	}
}
