package kubelet

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func (c *check) paths() {
	logs := c.given("podLogsDir")
	switch dir := logs.Str(); {
	case dir == "":
	case strings.ContainsFunc(dir, func(r rune) bool { return r > unicode.MaxASCII }):
		c.Report(badValue, logs, "%s has characters outside ASCII", words.Show(logs)).Remedy("use a path such as /var/log/pods")
	case !path.IsAbs(dir):
		// In the main file it counts from that file's directory.
		c.Report(badValue, logs, "%s is not an absolute path", words.Show(logs)).Remedy("begin it with '/'").WarnIf(c.As != input.AsKubeletDropIn)
	case path.Clean(dir) != dir:
		report := c.Report(badValue, logs, "%s is not in its shortest form", words.Show(logs)).Remedy("write %s", words.Quote(path.Clean(dir)))
		if !strings.Contains(dir, "..") {
			report.Fix(finding.SetString, path.Clean(dir))
		}
	}
	if group := c.given("systemCgroups"); group.Str() == "/" {
		c.Report(badValue, group, "system processes cannot be moved into the root cgroup").Remedy("name another, such as /system.slice")
	}
}

func (c *check) addresses() {
	for _, server := range c.given("clusterDNS").Items() {
		if _, ok := model.ParseIP(server.Str()); !ok {
			c.Report(badValue, server, "%s is not an IP address, so pods do not get this name server", words.Show(server)).
				Remedy("give one address an item, with no port").WarnIf(server.IsZero()).Break()
		}
	}
	if file := c.given("resolvConf"); file.IsSet() {
		if _, isIP := model.ParseIP(file.Str()); isIP {
			c.Report(badValue, file, "%s is an address, and the kubelet opens it as a file for each pod", words.Show(file)).
				Remedy("give the path of a file with a nameserver line for it")
		}
	}
	// In a kubeadm file the field gives way to criSocket.
	if !c.ByKubeadm || c.settings.HasFlag("containerRuntimeEndpoint") {
		c.socket(c.given("containerRuntimeEndpoint"))
	}
	if images := c.given("imageServiceEndpoint"); !images.IsZero() {
		c.socket(images)
	}
}

func (c *check) socket(n *yamldoc.Node) {
	if n.IsSet() && socketPath(n.Str()) == "" {
		c.Report(badValue, n, "%s is not the address of a Unix socket", words.Show(n)).
			Remedy("write one such as unix:///run/containerd/containerd.sock").WarnIf(strings.HasPrefix(n.Str(), "npipe:"))
	}
}

// socketPath returns the file that an endpoint names, with or without its scheme, and "" for anything else.
func socketPath(endpoint string) string {
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Scheme == "" {
		parsed, err = url.Parse("unix://" + endpoint)
	}
	if err != nil || parsed.Scheme != "unix" {
		return ""
	}
	return parsed.Path
}
