package probe

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAProxyIsAskedForOurOwnPort(t *testing.T) {
	for status, want := range map[int]string{http.StatusOK: "", http.StatusForbidden: "answers 403 Forbidden", http.StatusProxyAuthRequired: "it wants a password"} {
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodConnect {
				w.WriteHeader(status)
			}
		}))
		got, err := TryOwnPortThrough(t.Context(), "127.0.0.1:0", proxy.Listener.Addr().String())
		if proxy.Close(); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%d: got %q, want %q", status, got, want)
		}
	}
}
