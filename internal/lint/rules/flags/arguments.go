package flags

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

const apiServerArgs = rule.Cluster + "apiServer:\n  extraArgs:\n"

var deprecatedFlag = &rule.Rule{
	ID:       "deprecated-flag",
	Severity: finding.Warning,
	Summary:  "A flag is deprecated or has no effect.",
	Detail: "The component starts today, and stops starting with the release that removes the flag. " +
		"Kubelet flags that stand for a KubeletConfiguration field are not reported: they are the way to give one node its own value.",
	Bad:  apiServerArgs + "  - name: default-watch-cache-size\n    value: \"200\"\n",
	Good: apiServerArgs + "  - name: watch-cache\n    value: \"true\"\n",
}

var repeatedFlag = &rule.Rule{
	ID:       "repeated-flag",
	Severity: finding.Warning,
	Summary:  "A flag that takes one value is given more than once.",
	Detail: "Only the last one on the command line counts. Before 1.32.12, 1.33.8, 1.34.4 and 1.35.1, kubeadm sorts the arguments by value, " +
		"so an earlier line can beat the later one that was meant to override it. That is an error where the options or the installed kubeadm tell such a version.",
	Bad:  apiServerArgs + "  - name: event-ttl\n    value: 1h\n  - name: event-ttl\n    value: 2h\n",
	Good: apiServerArgs + "  - name: event-ttl\n    value: 2h\n",
}

const experimentalArgs = "apiVersion: kubeadm.k8s.io/v1\nkind: ClusterConfiguration\napiServer:\n  extraArgs:\n"

var unmergedFlag = &rule.Rule{
	ID:       "unmerged-flag",
	Severity: finding.Error,
	Summary:  "An argument has a mergeMethod, but there is nothing to merge it with.",
	Detail:   "kubeadm merges only the last argument of a name, and only into an argument that it passes itself. It drops any other without a word.",
	Bad:      experimentalArgs + "  - name: event-ttl\n    value: 2h\n    mergeMethod: append\n",
	Good:     apiServerArgs + "  - name: event-ttl\n    value: 2h\n",
	Version:  "1.37",
}

func checkFlags(p *rule.Pass, commands []*model.CommandLine) {
	for _, command := range commands {
		newProgram(p, command.Component).checkArguments(command.Args, command.Unmerged)
	}
	for _, node := range p.Nodes() {
		var args, unmerged model.Args
		for _, arg := range p.KubeletOf(node).Args {
			if node.IsWindowsNode() && (arg.Name == "windows-service" || arg.Name == "windows-priorityclass") {
				continue // the catalog has the flags of the kubelet for Linux
			}
			// Whether kubeadm passes these two itself depends on the node.
			if arg.MergeMethod() == "" {
				args = append(args, arg)
			} else if arg.Name != "register-with-taints" && arg.Name != "hostname-override" {
				unmerged = append(unmerged, arg)
			}
		}
		newProgram(p, catalog.Kubelet).checkArguments(args, unmerged)
	}
}

func (p program) checkArguments(args, unmerged model.Args) {
	p.taken = make(map[string]bool, len(args))
	for _, arg := range args {
		if arg.Entry != nil {
			p.taken[arg.Name] = true
		}
	}
	earlier := map[string]model.Arg{}
	for _, arg := range args {
		if arg.Entry == nil || arg.Name == "" {
			continue
		}
		flag, known := p.lookUp(arg.Name)
		if !known {
			p.reportName(arg)
			continue
		}
		p.checkSyntax(arg, flag)
		p.checkDeprecation(arg, flag)
		if other, again := earlier[flag.Name]; again && !accumulates(flag) {
			arg = p.reportRepeat(other, arg)
		}
		earlier[flag.Name] = arg
	}
	for _, arg := range unmerged {
		p.Report(unmergedFlag, arg.Entry.Get("mergeMethod"), "kubeadm drops %s: it has no argument of its own left to merge it with", words.Quote(arg.Name)).
			Remedy("remove mergeMethod and give the whole value in one argument")
	}
}

// lookUp finds a flag as the program does: all but etcd take _ for -.
func (p program) lookUp(name string) (catalog.Flag, bool) {
	if p.component != catalog.Etcd {
		name = strings.ReplaceAll(name, "_", "-")
	}
	return p.component.Flag(name, p.release)
}

func (p program) checkDeprecation(arg model.Arg, flag catalog.Flag) {
	switch {
	case flag.Type == "ignored":
		p.Report(deprecatedFlag, arg.NameNode, "%s ignores the flag '%s'", p.version(p.release), flag.Name).Remedy("remove it")
	case flag.Deprecated && flag.Field == "":
		p.Report(deprecatedFlag, arg.NameNode, "the flag '%s' is deprecated%s", flag.Name, p.removalNote(p.component.FlagReleases(flag.Name))).
			Remedy("%s", p.insteadOf(flag))
	}
}

// accumulates reports whether a second argument adds to the first.
func accumulates(flag catalog.Flag) bool {
	return slices.Contains([]string{
		"stringSlice", "stringArray", "int32Slice", "cidrs", "mapStringString", "mapStringBool", "stringToString",
		"colonSeparatedMultimapStringString", "namedCertKey", "pattern=N,...", "reserved-memory",
	}, flag.Type)
}

// reportRepeat reports the one of two arguments that does not count, and returns the other.
func (p program) reportRepeat(loser, winner model.Arg) model.Arg {
	sortsLast := loser.Name == winner.Name && loser.Value > winner.Value
	if p.SortsArguments() && sortsLast {
		loser, winner = winner, loser
	}
	report := p.Report(repeatedFlag, loser.NameNode, "the flag '%s' takes one value and is given twice, so only that of line %d counts", loser.Flag(), winner.NameNode.Pos.Line).
		Repeating(loser.Flag(), loser.NameNode, winner.NameNode, loser.Value == winner.Value).Remedy("keep one of them")
	switch first, _ := catalog.ExtraArgsKeepTheirOrder.FirstPatch(p.Kubeadm); {
	case loser.Value == winner.Value || loser.ValueNode.Broken || winner.ValueNode.Broken:
	case loser.Entry.Index > winner.Entry.Index:
		report.Remedy("keep one of them: this kubeadm sorts arguments by their value, so a later one does not override").Fail()
	case sortsLast && first > 0 && p.KubeadmPatch == version.LatestPatch:
		report.Remedy("keep one of them: before %s.%d kubeadm sorts arguments by their value, and then this one counts", p.Kubeadm, first).
			Fail().Unless(rule.KubeadmPatch)
	}
	return winner
}
