package probe

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// LookUp resolves a name.
func LookUp(ctx context.Context, name string) ([]string, error) {
	addresses, err := net.DefaultResolver.LookupHost(ctx, name)
	if failure, ok := errors.AsType[*net.DNSError](err); ok {
		// The rest is the name again, and a source port that differs between runs.
		err = errors.New(strings.TrimSpace(failure.Err[strings.LastIndex(failure.Err, ": ")+1:]))
	}
	return addresses, err
}

// ProxyFor names the proxy without its credentials.
func ProxyFor(_ context.Context, host string) (string, error) {
	proxy, err := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: "https", Host: net.JoinHostPort(host, "443")}})
	switch {
	case err != nil:
		return "", errors.New("the proxy variables cannot be read")
	case proxy == nil:
		return "", nil
	case proxy.Path != "" && proxy.Path != "/" || proxy.RawQuery != "" || proxy.Fragment != "":
		// A password with a slash or a hash in it ends the host early, which then is part of the credentials.
		return "in HTTPS_PROXY", nil
	}
	return proxy.Host, nil
}
