// Package proxy checks what kube-proxy refuses at start-up.
package proxy

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{{Title: "kube-proxy settings", Rules: []*rule.Rule{badMode, deprecatedMode, badValue, badAddress}, Check: checkProxy}}

// check judges the settings of kube-proxy.
type check struct {
	*rule.Pass
	gates model.Gates
}

func checkProxy(p *rule.Pass) {
	if p.Proxy == nil || p.Proxy.Root.Broken {
		return
	}
	c := &check{p, model.NewGates(catalog.Proxy, p.Release, p.Proxy.Get("featureGates"), nil)}
	if p.LeavesOut("proxy", "kube-proxy") {
		p.Unapplied("kube-proxy is not deployed", c.all)
	} else {
		p.Components(c.all)
	}
}

func (c *check) all() {
	c.backends(c.mode())
	c.values()
	c.addresses()
	c.localTraffic()
}

// given returns a setting that the file writes down, after defaults. Any other is absent.
func (c *check) given(path string) *yamldoc.Node {
	if n := c.Proxy.Get(path); !n.IsSet() {
		return n
	}
	return c.Proxy.Value(path)
}

// section runs the checks of settings that kube-proxy may not read as it is set up.
func (c *check) section(isRead bool, why string, checks func()) {
	if isRead {
		checks()
	} else {
		c.Unapplied(why, checks)
	}
}
