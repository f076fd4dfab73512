package kubelet

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var environmentFile = &rule.Rule{
	ID:       "environment-file",
	Severity: finding.Error,
	Summary:  "systemd does not read the kubelet's flags as they are meant.",
	Detail: "An environment file looks like a shell's, but systemd knows no `export`, no comment after a value and no variable within a value. " +
		"It passes over what it cannot read, and the flags there are lost. On a node that is a warning, since the kubelet starts without them.",
	Bad:  "export KUBELET_EXTRA_ARGS=\"--max-pods=200\"\n",
	Good: "KUBELET_EXTRA_ARGS=\"--max-pods=200\"\n",
	As:   input.AsKubeletFlags,
}

// CheckServiceFile checks the text of a unit or an environment file. With lossFails, flags that systemd passes over are errors.
func CheckServiceFile(p *rule.Pass, file *systemd.File, lossFails bool) {
	report := func(pos yamldoc.Position, format string, args ...any) *rule.Report {
		at := &yamldoc.Node{Pos: pos, KeyPos: pos}
		return p.Report(environmentFile, at, format, args...).WarnIf(!lossFails).HideWords()
	}
	for _, fault := range file.Faults {
		const lost = ", so systemd passes over its flags"
		switch hasFlags := strings.Contains(fault.Text, "--"); {
		case fault.Kind == systemd.TooLarge:
			report(fault.Pos, "the file is larger than %d KiB", systemd.MaxSize>>10).Remedy("check that it is the right file")
		case fault.Kind == systemd.NotText:
			report(fault.Pos, "the file is not UTF-8 text, so systemd takes none of its variables").Remedy("save it as UTF-8")
		case fault.Kind == systemd.CarriageReturn:
			report(fault.Pos, "a carriage return follows the backslash, so the line is not continued").Remedy("save the file with Unix line ends")
			return // every continued line has the fault
		case fault.Kind == systemd.OpenQuote:
			report(fault.Pos, "the quote is not closed, so the value takes in the rest of the file").Remedy("close the quote").
				WarnIf(!strings.Contains(strings.TrimSpace(fault.Text), "\n"))
		case !hasFlags:
		case fault.Kind == systemd.ByteOrderMark:
			report(fault.Pos, "a byte-order mark stands before the variable's name"+lost).Remedy("save the file as UTF-8 without the mark")
		case fault.Kind == systemd.BadName && strings.HasPrefix(fault.Text, "export"):
			report(fault.Pos, "the line begins with 'export'"+lost).Remedy("remove the word 'export'")
		case fault.Kind == systemd.BadSyntax:
			report(fault.Pos, "the value has a quote that is not closed or a %% that is not doubled"+lost).Remedy("close the quote, or write %%%% for a percent sign")
		default:
			report(fault.Pos, "this text belongs to no variable"+lost).Remedy("put all of a variable's flags within one pair of double quotes")
		}
	}
	earlier := map[string]systemd.Variable{}
	for _, variable := range file.Variables {
		if first, again := earlier[variable.Name]; again && input.HoldsKubeletFlags(first) {
			report(first.Pos, "line %d sets %s again, so these flags are lost", variable.Pos.Line, variable.Name).Remedy("put all the flags in one assignment").Warn()
		}
		earlier[variable.Name] = variable
	}
}

// CheckCommand checks a kubelet whose command line systemd has put together. strays are the words that make no argument.
func CheckCommand(p *rule.Pass, settings *model.KubeletSettings, strays []*yamldoc.Node) {
	// The first is the fault, and the others on its line follow from it.
	for _, stray := range slices.CompactFunc(slices.Clone(strays), func(a, b *yamldoc.Node) bool { return a.Pos.Line == b.Pos.Line }) {
		if stray.Text != "\r" {
			p.Report(commandLine, stray, "%s", strayFault(stray.Text)).Remedy("%s", strayRemedy(stray.Text)).HideWords()
		} else {
			p.Report(commandLine, stray, "the carriage return becomes a word, which the kubelet takes for a command").Remedy("save the file with Unix line ends")
			break
		}
	}
	c := newCheck(p, settings)
	c.run((*check).labels, (*check).nodeTaints, (*check).nodeAddresses, (*check).otherFlags)
	c.all()
}

// strayFault does not quote the word, which may be a part of a secret.
func strayFault(word string) string {
	switch {
	case strings.HasPrefix(word, "--"):
		return "the last flag lacks its value, and the kubelet exits"
	case strings.HasPrefix(word, "-"):
		return "the flag has one dash, and the kubelet exits"
	}
	return "this word is no flag, so the kubelet takes it for a command and exits"
}

func strayRemedy(word string) string {
	switch {
	case strings.Contains(word, "$"):
		return "write the value in its place: systemd expands no variable within another's value"
	case strings.Contains(word, "{{") || strings.Contains(word, "{%"):
		return "lint the rendered file, not its template"
	case word == "":
		return "write $NAME in ExecStart, since an empty ${NAME} stays as an empty word"
	case word == "true" || word == "false":
		return "write --flag=" + word + ", with an equals sign"
	}
	return "write each flag as --name=value with no space in it, and each comment on a line of its own"
}
