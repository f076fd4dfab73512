package registry

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const password = "hunter2-hunter2"

// image serves one image with an index, as registry.k8s.io does.
func image(w http.ResponseWriter, r *http.Request) {
	switch strings.TrimPrefix(r.URL.Path, "/v2/etcd/") {
	case "manifests/3":
		fmt.Fprintf(w, `{"manifests": [{"digest": "sha256:0", "platform": {"os": "windows", "architecture": %[1]q}},
			{"digest": "sha256:1", "platform": {"os": "linux", "architecture": %[1]q}}]}`, runtime.GOARCH)
	case "manifests/foreign":
		fmt.Fprint(w, `{"manifests": [{"digest": "sha256:1", "platform": {"os": "linux", "architecture": "vax"}}]}`)
	case "manifests/sha256:1":
		fmt.Fprint(w, `{"config": {"digest": "sha256:2"}}`)
	case "blobs/sha256:2":
	default:
		http.NotFound(w, r)
	}
}

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, password, code) }
}

func serve(t *testing.T, secure bool, handler http.HandlerFunc) Source {
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	t.Cleanup(server.Close)
	source := Source{Scheme: "http", Host: server.Listener.Addr().String(), Path: "/v2/etcd"}
	if !secure {
		server.Start()
		return source
	}
	server.StartTLS()
	source.Scheme, source.Authorities = "https", []string{write(t, t.TempDir(), "ca.crt", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))}
	return source
}

func write(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type fixed []Source

func (f fixed) Sources(Image) (Route, error) { return Route{Sources: f}, nil }

func ask(t *testing.T, name string, sources ...Source) *Failure {
	return Puller{Settings: fixed(sources), Timeout: time.Minute}.Ask(t.Context(), name, false)
}

func expect(t *testing.T, got *Failure, evidence Evidence, reason string) {
	t.Helper()
	if got == nil {
		got = new(Failure)
	}
	if got.Evidence != evidence || !strings.Contains(got.Reason, reason) || strings.Contains(got.Reason, password) {
		t.Errorf("got %d %q, want %d %q", got.Evidence, got.Reason, evidence, reason)
	}
}

func TestAnswers(t *testing.T) {
	sound := serve(t, true, image)
	untrusted, plain, noTags := sound, serve(t, false, image), sound
	untrusted.Authorities, noTags.NoTags = nil, true
	fallsBack := plain
	fallsBack.Scheme, fallsBack.OrPlain = "https", true
	onlySecure := fallsBack
	onlySecure.OrPlain = false
	store := serve(t, false, status(http.StatusBadGateway))
	redirecting := serve(t, true, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/blobs/") {
			http.Redirect(w, r, "http://"+store.Host+"/?signature="+password, http.StatusTemporaryRedirect)
		} else {
			image(w, r)
		}
	})

	expect(t, ask(t, "etcd:3", sound), 0, "")
	expect(t, ask(t, "etcd:3", fallsBack), 0, "")
	expect(t, ask(t, "etcd:3", serve(t, false, http.NotFound), untrusted, plain), 0, "")
	expect(t, ask(t, "etcd@sha256:1", noTags), 0, "")
	expect(t, ask(t, "etcd:3", noTags), Certain, "capabilities")
	expect(t, ask(t, "etcd:4", sound), Certain, "does not have it")
	expect(t, ask(t, "etcd:foreign", sound), Certain, "not for linux/")
	expect(t, ask(t, "etcd:3", untrusted), Certain, "does not trust")
	expect(t, ask(t, "etcd:3", onlySecure), Certain, "HTTP response to HTTPS")
	expect(t, ask(t, "etcd:3", redirecting), Certain, "leads to "+store.Host+", which answers 502")
	expect(t, ask(t, "etcd:3", serve(t, true, status(http.StatusOK))), Certain, "no image manifest")
	expect(t, ask(t, "etcd:3", serve(t, true, status(http.StatusForbidden))), Denied, "has no credentials")
	expect(t, ask(t, "etcd:4", serve(t, true, status(http.StatusTooManyRequests)), sound), Unclear, "429")
	expect(t, Puller{Settings: fixed{redirecting}, Timeout: time.Minute}.Ask(t.Context(), "etcd:3", true), 0, "")
}

func TestASlowAnswerIsNoEvidence(t *testing.T) {
	slow := serve(t, false, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	expect(t, Puller{Settings: fixed{slow}, Timeout: 300 * time.Millisecond}.Ask(t.Context(), "etcd:3", false), Unclear, "in time")
}

func TestItTriesAsOftenAsKubeadm(t *testing.T) {
	for failures, want := range map[int32]Evidence{tries - 1: 0, tries: Certain} {
		var asked atomic.Int32
		flaky := serve(t, false, func(w http.ResponseWriter, r *http.Request) {
			if asked.Add(1) <= failures {
				status(http.StatusServiceUnavailable)(w, r)
			} else {
				image(w, r)
			}
		})
		expect(t, ask(t, "etcd:3", flaky), want, "")
	}
}

// guarded wants the password, or a token from a realm. It fails the test if it gets a credential without being trusted.
func guarded(t *testing.T, realm string, trusted bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, given, _ := r.BasicAuth()
		given += r.Header.Get("X-Key") + r.PostFormValue("refresh_token") + strings.TrimPrefix(strings.Split(r.Header.Get("Authorization"), "Basic ")[0], "Bearer ")
		switch {
		case given != "" && !trusted:
			t.Errorf("%s got a credential", r.URL)
		case given == password && r.URL.Path == "/token" && r.FormValue("scope") == "repository:etcd:pull,list":
			_ = json.NewEncoder(w).Encode(map[string]string{"token": password})
		case given == password:
			image(w, r)
		default:
			if w.Header().Set("Www-Authenticate", `Basic realm="x"`); realm != "" {
				w.Header().Set("Www-Authenticate", `Bearer realm="`+realm+`/token",service=x, scope="repository:etcd:pull,list"`)
			}
			w.WriteHeader(http.StatusUnauthorized)
		}
	}
}

func TestCredentialsGoOnlyToAVerifiedServer(t *testing.T) {
	with := func(source Source, login Login) Source {
		source.Login = login
		return source
	}
	right, key := Login{"user", password}, http.Header{"X-Key": {password}}
	basic := serve(t, true, guarded(t, "", true))
	bearer := serve(t, true, guarded(t, "https://"+basic.Host, true))
	expect(t, ask(t, "etcd:3", with(basic, right)), 0, "")
	expect(t, ask(t, "etcd:3", with(bearer, right)), 0, "")
	expect(t, ask(t, "etcd:3", with(bearer, Login{Secret: password})), 0, "")
	expect(t, ask(t, "etcd:3", with(bearer, Login{"user", "wrong"})), Denied, "to the runtime's credentials")
	expect(t, ask(t, "etcd:3", basic), Denied, "has no credentials")
	basic.Header = key
	expect(t, ask(t, "etcd:3", basic), 0, "")

	plain, unverified := serve(t, false, guarded(t, "", false)), serve(t, true, guarded(t, "", false))
	unverified.SkipVerify, unverified.Header = true, key
	plainRealm := serve(t, true, guarded(t, "http://"+plain.Host, true))
	namedByStranger := serve(t, false, guarded(t, "https://"+unverified.Host, false))
	namedByStranger.Authorities = unverified.Authorities
	redirecting := serve(t, true, http.RedirectHandler("http://"+plain.Host+"/token", http.StatusFound).ServeHTTP)
	for _, source := range []Source{plain, unverified, plainRealm, namedByStranger, serve(t, true, guarded(t, "https://"+redirecting.Host, true))} {
		expect(t, ask(t, "etcd:3", with(source, right)), Unclear, "only to a server that it has verified")
	}
	redirecting.Header = key
	expect(t, ask(t, "etcd:3", redirecting), Denied, "leads to "+plain.Host)
}

func TestTheRuntimesProxy(t *testing.T) {
	through := func(scheme string, handler http.HandlerFunc, user string) *Failure {
		proxy := "http://" + user + serve(t, false, handler).Host
		// The name is resolved by nobody, since the proxy answers in its place.
		settings := fixed{{Scheme: scheme, Host: "registry.invalid", Path: "/v2/etcd"}}
		return Puller{settings, map[string]string{"http_proxy": proxy, "HTTPS_PROXY": proxy}, time.Minute}.Ask(t.Context(), "etcd:3", false)
	}
	expect(t, through("http", image, ""), 0, "")
	expect(t, through("https", status(http.StatusForbidden), ""), Certain, "through the runtime's proxy 127.0.0.1")
	expect(t, through("https", status(http.StatusProxyAuthRequired), ""), Certain, "407")
	expect(t, through("https", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "" {
			t.Error("the proxy got its password in the clear")
		}
		w.WriteHeader(http.StatusProxyAuthRequired)
	}, "user:"+password+"@"), Unclear, "wants a password")
}
