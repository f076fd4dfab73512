package controlplane

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// checkOpened checks a component's own file against the flags of the static pod that opens it.
func checkOpened(p *rule.Pass, line *model.CommandLine) {
	c := command{&rule.Pass{View: p.Context.Cluster}, line}
	for _, d := range p.Documents {
		switch kind := p.Context.Kind; {
		case d.Root.Broken || kind == "" || kind == input.PluginKind:
		case d.Kind != kind && d.Kind != input.OldEncryptionKind && kind != input.AdmissionKind:
			p.Report(flagValue, d.Get("kind"), "%s reads this file as its %s, but it is of the kind %s", line.Component, kind, d.Kind).
				Remedy("correct the path in the flag that names the file")
		case d.Kind == input.AuthenticationKind:
			c.anonymousInFile(p, d.Get("anonymous"))
		case d.Kind == input.AdmissionKind:
			c.configuredPlugins(p, d.Get("plugins"))
		}
	}
}

// anonymousInFile follows ToAuthenticationConfig.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubeapiserver/options/authentication.go
func (c command) anonymousInFile(p *rule.Pass, anonymous *yamldoc.Node) {
	var allowed []string
	for _, condition := range anonymous.Get("conditions").Items() {
		allowed = append(allowed, condition.Get("path").Str())
	}
	switch enabled := anonymous.Get("enabled"); {
	case !anonymous.IsSet() || enabled.Broken:
	case c.Has("anonymous-auth"):
		p.ReportKey(conflictingFlags, anonymous, "anonymous access is set both here and by the API server's flag 'anonymous-auth'").Remedy("remove the flag")
	case !enabled.IsTrue() && allowed == nil:
		c.refusesProbes(p, enabled, "", nil)
	case enabled.IsTrue() && allowed != nil:
		c.refusesProbes(p, anonymous.Get("conditions"), "the conditions leave out a path: ", allowed)
	}
}

func (c command) configuredPlugins(p *rule.Pass, plugins *yamldoc.Node) {
	for _, name := range configuredOnly {
		if c.Admits(name) && !slices.ContainsFunc(plugins.Items(), func(entry *yamldoc.Node) bool { return entry.Get("name").Broken || entry.Get("name").Str() == name }) {
			p.Report(admissionPlugin, plugins, "the API server enables %s, which cannot start without an entry here", name).Remedy("add one, or do not enable the plugin")
		}
	}
}

// CheckMounted expects a static pod to see a file that one of its configuration files names.
func CheckMounted(p *rule.Pass, file model.Reference) {
	line := p.Opener()
	mounts := p.Context.Cluster.MountsOf(line)
	if _, _, mounted := mounts.Holder(file.Path); !mounted && !mounts.Partial && !model.InImage(file.Path) {
		p.Report(unmountedFile, file.At, "no volume of the pod of %s provides %s", line.Component, words.Quote(file.Path)).
			Remedy("add a volume for it to %s.extraVolumes", model.SectionPath(line.Component)).Unless(rule.Patches.If(p.Context.Cluster.HasPatches()))
	}
}
