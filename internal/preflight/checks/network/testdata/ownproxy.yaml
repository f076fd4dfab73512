- {case: none, want: [pass APIServerProxy]}
- {case: it connects, facts: {proxy: &proxied {"*": "proxy:3128"}, tunnel: {"proxy:3128": ""}}, want: [pass APIServerProxy]}
- {case: it refuses, facts: {proxy: *proxied, tunnel: {"*": answers 403 Forbidden}}, want: ["fail APIServerProxy: 192.0.2.10:6443 through the proxy proxy:3128, which answers 403"]}
- {case: it wants a password, facts: {proxy: *proxied, tunnel: {"*": {error: it wants a password}}}, want: [warn APIServerProxy]}
- case: the kubelet's refuses
  files: {/etc/default/kubelet: "HTTPS_PROXY=http://other:3128\n"}
  facts: {tunnel: {"other:3128": cannot be reached}}
  want: ["fail APIServerProxy: the kubelet would"]
