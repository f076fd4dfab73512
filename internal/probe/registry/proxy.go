package registry

import (
	"cmp"
	"net/url"

	"golang.org/x/net/http/httpproxy"
)

// proxies is the choice of a proxy by another process's environment.
type proxies func(*url.URL) (*url.URL, error)

func proxiesOf(environment map[string]string) proxies {
	return (&httpproxy.Config{
		HTTPProxy:  cmp.Or(environment["HTTP_PROXY"], environment["http_proxy"]),
		HTTPSProxy: cmp.Or(environment["HTTPS_PROXY"], environment["https_proxy"]),
		NoProxy:    cmp.Or(environment["NO_PROXY"], environment["no_proxy"]),
	}).ProxyFunc()
}

// forURL returns a copy of the proxy's address, or nil.
func (p proxies) forURL(address *url.URL) *url.URL {
	proxy, _ := p(address) // it fails only under CGI
	if proxy == nil {
		return nil
	}
	return new(*proxy)
}
