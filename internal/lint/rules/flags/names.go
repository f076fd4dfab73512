package flags

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var unknownFlag = &rule.Rule{
	ID:       "unknown-flag",
	Severity: finding.Error,
	Summary:  "A component has no such flag in the target release.",
	Detail: "kubeadm passes any name on, and the component exits at once. The flag may be misspelt, removed, not there yet or another component's. " +
		"etcd's flags are those of the version that kubeadm deploys, or that imageTag names.",
	Bad:  rule.Cluster + "scheduler:\n  extraArgs:\n  - name: address\n    value: 0.0.0.0\n",
	Good: rule.Cluster + "scheduler:\n  extraArgs:\n  - name: bind-address\n    value: 0.0.0.0\n",
}

var flagSpelling = &rule.Rule{
	ID:       "flag-spelling",
	Severity: finding.Error,
	Summary:  "An argument's name has leading dashes, white space or a value in it.",
	Detail:   "kubeadm writes --name=value itself, so the name has to be the bare name of the flag.",
	Bad:      apiServerArgs + "  - name: --event-ttl\n    value: 2h\n",
	Good:     apiServerArgs + "  - name: event-ttl\n    value: 2h\n",
}

// reportName reports an argument that does not name a flag, and makes its value unknown.
func (p program) reportName(arg model.Arg) {
	// What follows the name may be a secret, so no message shows it.
	name, rest := strings.TrimLeft(arg.Name, "- \t"), ""
	if end := strings.IndexAny(name, "= \t\n"); end >= 0 {
		name, rest = name[:end], strings.TrimSpace(name[end:])
	}
	var report *rule.Report
	switch flag, known := p.lookUp(name); {
	case !known:
		report = p.reportUnknown(arg, name)
	case rest != "":
		// With a value, "feature-gates=Name" makes a whole argument.
		works := arg.Name == name+rest && rest[0] == '=' && arg.Value != "" && p.faultOf(flag, rest[1:]+"="+arg.Value) == nil
		report = p.Report(flagSpelling, arg.NameNode, "the name of the flag '%s' has a value in it", name).
			Remedy("make '%s' the name, and the rest its value", name).WarnIf(works).HideWords()
	default:
		what := "white space around it"
		if strings.HasPrefix(arg.Name, "-") {
			what = "leading dashes, and kubeadm adds two more"
		}
		report = p.rename(p.Report(flagSpelling, arg.NameNode, "the flag %s is written with %s", words.Quote(arg.Name), what), arg, name).
			Remedy("write '%s'", name)
	}
	if report.Severity == finding.Error {
		arg.ValueNode.Broken = true
	}
}

// rename attaches the fix, unless the name is taken: there is no telling which of two values is meant.
func (p program) rename(report *rule.Report, arg model.Arg, name string) *rule.Report {
	if p.taken[name] {
		return report
	}
	p.taken[name] = true
	if arg.Entry.Parent.Kind == yamldoc.Map {
		return report.Fix(finding.RenameKey, name)
	}
	return report.Fix(finding.SetString, name)
}

func (p program) reportUnknown(arg model.Arg, name string) *rule.Report {
	usual := strings.ReplaceAll(name, "_", "-")
	in := p.component.FlagReleases(usual)
	if why := p.availability(in); why != "" && !in.Has(p.release) {
		report := p.Report(unknownFlag, arg.NameNode, "the %s flag '%s' %s", p.component, usual, why).WarnIf(p.unknownVersion)
		if earlier := in.Before(p.release); earlier != 0 {
			flag, _ := p.component.Flag(usual, earlier.Last())
			return report.Remedy("%s", p.insteadOf(flag))
		}
		return report.Remedy("remove it: this is %s", p.version(p.release))
	}
	if old, ok := retired(p.component, usual); ok {
		return p.Report(unknownFlag, arg.NameNode, "the %s flag '%s' was removed %s", p.component, usual, old.when).Remedy("%s", old.remedy)
	}
	report := p.Report(unknownFlag, arg.NameNode, "%s has no flag %s", p.version(p.release), words.Quote(name)).
		Remedy("remove it").UnknownName().WarnIf(p.unknownVersion)
	if homes := p.homesOf(usual); len(homes) > 0 {
		return report.Remedy("it is another component's: move it to %s", words.Or(homes))
	}
	if remedy := model.OptionRemedy(name, arg.Entry.Root().Get("kind").Str()); remedy != "" {
		return report.Remedy("it is an option of kubeadm's: %s", remedy)
	}
	if near := p.nearestFlag(name); near != "" {
		report.Remedy("did you mean '%s'?", near)
		if words.SameWord(near, arg.Name) {
			p.rename(report, arg, near)
		}
	}
	return report
}

// homesOf returns the paths of the other components' arguments that take a flag.
func (p program) homesOf(name string) []string {
	var homes []string
	for _, component := range model.StaticPods {
		if flag, ok := component.Flag(name, p.Release); ok && component != p.component && flag.Type != "ignored" {
			homes = append(homes, model.SectionPath(component)+".extraArgs")
		}
	}
	if _, ok := catalog.Kubelet.Flag(name, p.Release); ok {
		homes = append(homes, "nodeRegistration.kubeletExtraArgs")
	}
	if _, ok := catalog.Proxy.Flag(name, p.Release); ok && len(homes) == 0 {
		homes = append(homes, "its field in a KubeProxyConfiguration")
	}
	return homes
}

func (p program) nearestFlag(name string) string {
	if !p.suggests() {
		return ""
	}
	var names []string
	for _, flag := range p.component.Flags(p.release) {
		// People write a kubelet's field for its flag, and a flag of etcd with or without its former prefix.
		if flag.Field == name && name != "" || flag.Name == "experimental-"+name || "experimental-"+flag.Name == name {
			return flag.Name
		}
		names = append(names, flag.Name)
	}
	return words.Nearest(name, names)
}

// insteadOf says what to do about a flag that is deprecated or gone.
func (p program) insteadOf(flag catalog.Flag) string {
	successor, gate, isGate := strings.Cut(flag.Successor, "=")
	_, exists := p.lookUp(successor)
	_, hasField := input.KubeletType.FieldAt(flag.Field, p.release)
	switch {
	case exists && isGate:
		return "set " + gate + " in '" + successor + "'"
	case exists:
		return "use '" + successor + "'"
	case hasField:
		return "set " + flag.Field + " in the KubeletConfiguration"
	case flag.Name == "pod-infra-container-image":
		return "remove it, and set the sandbox image in the container runtime"
	case strings.HasPrefix(flag.Name, "cloud-"):
		return "remove it: an external cloud controller manager does this work"
	}
	return "remove it"
}
