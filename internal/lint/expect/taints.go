package expect

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/util/taints/taints.go

var taintEffects = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}

// Taints checks a list of taints, each a mapping, as the API server does when they are put on a node.
func Taints(p *rule.Pass, r *rule.Rule, list *yamldoc.Node) {
	seen := taintSet{}
	for _, taint := range list.Items() {
		key, value, effect := taint.Get("key"), taint.Get("value"), taint.Get("effect")
		goodKey := LabelKey(p, r, key, "taint", key.Str())
		LabelValue(p, r, value, "taint", value.Str())
		if effect.IsZero() {
			p.Report(r, effect, "the taint's effect field is missing").Remedy("set effect to %s", words.Or(taintEffects))
		} else if OneOf(p, r, effect, taintEffects...) && goodKey {
			seen.add(p, r, key, key.Str(), effect.Str())
		}
	}
}

// TaintFlag checks a flag's value of the form key=value:effect,key:effect.
func TaintFlag(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	if n.Str() == "" {
		return
	}
	seen := taintSet{}
	for spec := range strings.SplitSeq(n.Str(), ",") {
		// A closing hyphen asks kubectl to remove a taint. The kubelet parses that form too, and passes over it.
		taint, removes := strings.CutSuffix(spec, "-")
		pair, effect, hasEffect := strings.Cut(taint, ":")
		key, value, _ := strings.Cut(pair, "=")
		switch {
		case hasEffect && !slices.Contains(taintEffects, effect), !hasEffect && (!removes || key != pair):
			p.Report(r, n, "the taint %s has no valid effect", words.Quote(spec)).Remedy("write key=value:effect, with %s", words.Or(taintEffects))
		case !LabelKey(p, r, n, "taint", key) || !LabelValue(p, r, n, "taint", value):
		case removes:
			p.Report(r, n, "the taint %s ends in '-', so the kubelet passes over it", words.Quote(spec)).
				Remedy("remove the hyphen, or the taint").Warn()
		default:
			seen.add(p, r, n, key, effect)
		}
	}
}

type taintSet map[[2]string]bool

func (s taintSet) add(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, key, effect string) {
	if s[[2]string{key, effect}] {
		p.Report(r, at, "the taint %s is given twice with the effect %s", words.Quote(key), effect).Remedy("keep one of them")
	}
	s[[2]string{key, effect}] = true
}
