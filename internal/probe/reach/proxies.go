package reach

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Proxies is another process's environment. net/http reads only our own, and x/net's httpproxy, which a test holds this to, adds 200 kB of Unicode tables.
type Proxies map[string]string

func (p Proxies) get(name string) string { return cmp.Or(p[strings.ToUpper(name)], p[name]) }

// For returns the proxy that a program in Go would take, or nil.
func (p Proxies) For(address *url.URL) *url.URL {
	text, host := p.get(address.Scheme+"_proxy"), strings.ToLower(address.Hostname())
	port := cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme])
	if text == "" || IsLocal(host) || slices.ContainsFunc(strings.Split(strings.ToLower(p.get("no_proxy")), ","), func(entry string) bool {
		return exempts(strings.TrimSpace(entry), host, port)
	}) {
		return nil
	}
	proxy, err := url.Parse(text)
	if err != nil || proxy.Scheme == "" || proxy.Host == "" {
		proxy, _ = url.Parse("http://" + text) // what cannot be read is no proxy
	}
	return proxy
}

// exempts reads one entry of NO_PROXY: a range, or an address or a domain with or without a port.
func exempts(entry, host, port string) bool {
	address, notAddress := netip.ParseAddr(host)
	if prefix, err := netip.ParsePrefix(entry); err == nil || entry == "*" {
		return entry == "*" || prefix.Contains(address)
	}
	if name, only, err := net.SplitHostPort(entry); err == nil {
		if entry = name; only != "" && only != port {
			return false
		}
	}
	if listed, err := netip.ParseAddr(entry); err == nil || notAddress == nil {
		return listed == address
	}
	if strings.HasPrefix(entry, "*.") || strings.HasPrefix(entry, ".") {
		return strings.HasSuffix(host, strings.TrimPrefix(entry, "*"))
	}
	return entry != "" && strings.HasSuffix("."+host, "."+entry)
}

// IsLocal reports whether a host, with or without a port, is this machine by its name or its address.
func IsLocal(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return host == "localhost" || err == nil && address.IsLoopback()
}
