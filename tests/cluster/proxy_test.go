package cluster_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
)

// through returns a kubeconfig whose requests reach the API server unless intercept answers them itself.
func (c *testCluster) through(tb testing.TB, intercept func(http.ResponseWriter, *http.Request) (answered bool)) string {
	tb.Helper()
	target, err := url.Parse(c.Host)
	must(tb, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = c.Client.Transport
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !intercept(w, r) {
			proxy.ServeHTTP(w, r)
		}
	}))
	tb.Cleanup(server.Close)
	return kubeconfig(tb, "server: "+server.URL, "")
}

// kubeconfig writes a kubeconfig with the given fields of its cluster and its user.
func kubeconfig(tb testing.TB, cluster, user string) string {
	tb.Helper()
	return tempFile(tb, fmt.Sprintf(`apiVersion: v1
kind: Config
current-context: test
contexts: [{name: test, context: {cluster: test, user: test}}]
clusters: [{name: test, cluster: {%s}}]
users: [{name: test, user: {%s}}]
`, cluster, user))
}
