package kubespray

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
)

// fault is a finding in one host's file, with its cause.
type fault struct {
	finding.Finding
	cause origin.Cause
}

// explain finds the variable behind a finding. It drops one that rests on a stand-in, and a warning about kubespray's own text.
func explain(file *origin.File, found finding.Finding) (fault, bool) {
	cause := file.Cause(&found)
	if found.Repeat != nil {
		loser, winner := file.CauseOfKey(found.Repeat.LosingLine), file.CauseOfKey(found.Repeat.WinningLine)
		switch {
		case loser.Definition.IsUsers() && !winner.Definition.IsUsers():
			return lostOverride(file, found, loser), true
		case !loser.Definition.IsUsers() && winner.Definition.IsUsers() && found.Line == found.Repeat.LosingLine:
			// The user's flag wins, which is what it was given for.
			return fault{}, false
		}
	}
	if cause.RestsOnStandIn {
		return fault{}, false
	}
	cause = cause.AmongChanges(&found)
	return fault{found, cause}, cause.Names((*origin.Definition).IsUsers) || found.Severity == finding.Error
}

// lostOverride reports a key or a flag that the user has added, and that kubespray's template sets once more.
func lostOverride(file *origin.File, found finding.Finding, loser origin.Cause) fault {
	repeat := found.Repeat
	found.Line, found.EndLine, found.Column, found.EndColumn = repeat.LosingLine, repeat.LosingLine, 1, 1
	found.Severity = finding.Error
	found.Message = "this setting of " + repeat.Name + " has no effect, since kubespray's template sets it too, and that value counts"
	if repeat.SameValue {
		found.Severity, found.Message = finding.Warning, "kubespray's template already sets "+repeat.Name+" to the same value"
	}
	found.Hint = "remove it here"
	if own := file.VariablesOfSetting(repeat.WinningLine); len(own) > 0 {
		found.Hint += ", and set " + strings.Join(own, " or ") + " instead"
	}
	return fault{found, loser}
}
