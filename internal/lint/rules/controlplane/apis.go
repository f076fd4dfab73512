package controlplane

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/options/api_enablement.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/server/resourceconfig/helpers.go

var runtimeConfig = &rule.Rule{
	ID:       "runtime-config",
	Severity: finding.Error,
	Summary:  "runtime-config names an API that the API server does not have, or turns off one that it needs.",
	Detail:   "Alpha and beta versions come and go, and the API server exits on one that it does not know, even if it is set to false.",
	Bad:      apiServerArgs + "  - name: runtime-config\n    value: settings.k8s.io/v1alpha1=true\n",
	Good:     apiServerArgs + "  - name: runtime-config\n    value: resource.k8s.io/v1beta2=true\n",
}

// apiSettings maps the keys of runtime-config to their last values.
type apiSettings map[string]member

// coreAPI is the key that every spelling of the core group becomes.
const coreAPI = "/v1"

// readAPISettings also returns the keys in the order of the text.
func (c command) readAPISettings() (settings apiSettings, keys []string) {
	settings = apiSettings{}
	for _, arg := range c.Args.All("runtime-config") {
		for pair := range strings.SplitSeq(arg.Node().Str(), ",") {
			key, state, _ := strings.Cut(pair, "=")
			if key = strings.TrimSpace(key); pair == "" || key == "api/legacy" {
				continue
			}
			// Whatever follows these two, the API server applies the value to the whole group.
			if strings.HasPrefix(key+"/", "v1/") || strings.HasPrefix(key+"/", "api/v1/") {
				key = coreAPI
			}
			if _, again := settings[key]; !again {
				keys = append(keys, key)
			}
			settings[key] = member{strings.TrimSpace(state), arg.Node()}
		}
	}
	return settings, keys
}

// turningOff returns the key that keeps a resource of a stable API from being served, or "". The most specific key decides.
func (s apiSettings) turningOff(api, resource string) string {
	for _, key := range []string{api + "/" + resource, api, "api/ga", "api/all"} {
		if setting, isSet := s[key]; isSet {
			if on, err := strconv.ParseBool(setting.text); err == nil && !on {
				return key
			}
			break
		}
	}
	return ""
}

// apis checks runtime-config.
func (c command) apis() {
	settings, keys := c.readAPISettings()
	for _, key := range keys {
		c.apiSetting(settings[key].in, key, settings[key].text)
	}
	c.gatedAPIs(settings)
	if all := settings["api/all"]; len(settings) == 1 && all.text == "false" {
		c.Report(runtimeConfig, all.in, "api/all=false alone leaves no API to serve").Remedy("remove it; to turn off only the APIs that are not stable, write api/alpha=false,api/beta=false")
		return
	}
	c.neededAPIs(settings)
	// The most specific of these decides.
	for _, key := range []string{"flowcontrol.apiserver.k8s.io/v1", "api/ga", "api/all"} {
		switch setting := settings[key]; {
		case setting.text == "true":
			return
		case setting.text == "false" && c.IsOn("enable-priority-and-fairness"):
			c.Report(runtimeConfig, setting.in, "%s=false turns off the API that priority and fairness needs", key).
				Remedy("set flowcontrol.apiserver.k8s.io/v1=true, or set 'enable-priority-and-fairness' to false")
			return
		}
	}
}

func (c command) apiSetting(at *yamldoc.Node, key, state string) {
	parts := strings.Split(key, "/")
	switch {
	case key == "api/all" || key == "api/ga" || key == "api/beta" || key == "api/alpha":
		if state != "true" && state != "false" {
			c.Report(runtimeConfig, at, "%s takes exactly true or false", key).Remedy("write %s=true or %s=false, in lower case", key, key)
		}
		return
	case len(parts) < 2 || len(parts) > 3:
		c.Report(runtimeConfig, at, "%s does not name an API", words.Quote(key)).Remedy("write group/version or group/version/resource")
		return
	case !expect.Named(c.Pass, runtimeConfig, at, "API version", strings.TrimPrefix(parts[0]+"/"+parts[1], "/"), catalog.APIVersions, c.Release):
		return
	case len(parts) == 3 && parts[2] != strings.ToLower(parts[2]):
		c.Report(runtimeConfig, at, "the resource %s has capital letters", words.Quote(parts[2])).Remedy("write the plural in lower case")
	}
	if _, err := strconv.ParseBool(state); err != nil && state != "" {
		c.Report(runtimeConfig, at, "%s is neither true nor false", words.Quote(strings.TrimPrefix(key, "/")+"="+state)).Remedy("write true or false after the '='")
	}
}
