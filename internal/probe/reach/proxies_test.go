package reach

import (
	"fmt"
	"net/url"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

func TestTheProxyIsTheOneThatGoChooses(t *testing.T) {
	for _, exempt := range []string{
		"", "*", "a.example", " A.example , b", ".a.example", "*.a.example", "example", "ample", "a.example:443", "a.example:5000", ":443",
		"192.0.2.1", "192.0.2.1:5000", "192.0.2.9/24", "2.1", "192.0.2.*", "2001:db8::1", "[2001:db8::1]:443", "2001:db8::/64",
	} {
		for _, proxy := range []string{"", "proxy:3128", "https://u:p@proxy", "socks5://proxy", "%"} {
			theirs := (&httpproxy.Config{HTTPSProxy: proxy, HTTPProxy: "plain", NoProxy: exempt}).ProxyFunc()
			for _, text := range []string{
				"https://a.example", "http://a.example", "https://R.a.example:5000", "https://ba.example", "https://192.0.2.1:5000",
				"https://[2001:db8::1]", "https://localhost", "http://127.0.0.2:1",
			} {
				address, _ := url.Parse(text)
				want, _ := theirs(address)
				if got := (Proxies{"HTTPS_PROXY": proxy, "http_proxy": "plain", "no_proxy": exempt}).For(address); fmt.Sprint(got) != fmt.Sprint(want) {
					t.Errorf("%s with the proxy %q but for %q: got %v, want %v", text, proxy, exempt, got, want)
				}
			}
		}
	}
}
