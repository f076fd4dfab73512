package reach

import (
	"cmp"
	"net/url"

	"golang.org/x/net/http/httpproxy"
)

// Proxies is the choice of a proxy by another process's environment.
type Proxies func(*url.URL) (*url.URL, error)

// ProxiesOf reads the variables as a Go program does.
func ProxiesOf(environment map[string]string) Proxies {
	return (&httpproxy.Config{
		HTTPProxy:  cmp.Or(environment["HTTP_PROXY"], environment["http_proxy"]),
		HTTPSProxy: cmp.Or(environment["HTTPS_PROXY"], environment["https_proxy"]),
		NoProxy:    cmp.Or(environment["NO_PROXY"], environment["no_proxy"]),
	}).ProxyFunc()
}

// For returns a copy of the proxy's address, or nil.
func (p Proxies) For(address *url.URL) *url.URL {
	proxy, _ := p(address) // it fails only under CGI
	if proxy == nil {
		return nil
	}
	return new(*proxy)
}
