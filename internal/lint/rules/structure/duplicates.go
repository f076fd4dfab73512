package structure

import (
	"reflect"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var duplicateKey = &rule.Rule{
	ID:       "duplicate-key",
	Severity: finding.Error,
	Summary:  "A mapping has the same key twice.",
	Detail: "`kubeadm config validate` and most components refuse the file, and the kubelet refuses such a drop-in. To them, a key that overrides " +
		"a `<<` merge is a duplicate too. The kubelet's main file, kube-proxy's file, an audit policy and a patch keep the last value, " +
		"so there the finding is a warning that says which value wins.",
	Bad:  rule.Cluster + "clusterName: one\nclusterName: two\n",
	Good: rule.Cluster + "clusterName: two\n",
}

func reportDuplicate(p *rule.Pass, d *model.Document, problem *yamldoc.Problem) {
	n, earlier := problem.Node, problem.Earlier
	first, same := earlier.KeyPos.Line, reflect.DeepEqual(n.Value(), earlier.Value())
	// Only the kubelet's main file gets a second, lenient try.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubeletconfig/util/codec/codec.go
	takesLast := d.Reader.Lenient && p.As != input.AsKubeletDropIn
	switch {
	case problem.Kind == yamldoc.MergedKey && takesLast:
	case problem.Kind == yamldoc.MergedKey:
		p.ReportKey(duplicateKey, n, "the key is also set on line %d, and %s lets nothing override a '<<' merge", first, readerName(d)).
			Remedy("write the mapping out without the merge")
	case n.Parent == d.Root && (n.Name == "kind" || n.Name == "apiVersion") && (!takesLast || n.Text != earlier.Text):
		p.ReportAt(duplicateKey, n.KeyPos, "%s is already set on line %d", n.Name, first).Remedy("put '---' between documents")
		d.Root.Broken = true
	case !takesLast:
		p.ReportKey(duplicateKey, n, "the key is already set on line %d", first).Repeating(n.Name, earlier, n, same).
			Remedy("keep one of the two, and merge their contents if both are needed")
	default:
		p.ReportKey(duplicateKey, n, "the key is already set on line %d, %s", first, whichWins(d, n, earlier)).Repeating(n.Name, earlier, n, same).
			Remedy("keep one of the two, and merge their contents if both are needed").Warn()
	}
}

func whichWins(d *model.Document, n, earlier *yamldoc.Node) string {
	last := n.Parent.Children[n.Index]
	switch {
	case last != n:
		return "and " + readerName(d) + " uses neither, since the key is set again below"
	case reflect.DeepEqual(n.Value(), earlier.Value()):
		return "to the same value"
	case n.Kind == yamldoc.Map && d.JSON != nil && d.Reader.Parser.NeedsJSON():
		return "and " + readerName(d) + " merges the two, with this one's values winning"
	case n.IsScalar() && earlier.IsScalar() && words.Show(n) != words.HiddenValue:
		return "and the last value wins: " + readerName(d) + " uses " + words.Show(n) + ", not " + words.Show(earlier)
	}
	return "and the last value wins: " + readerName(d) + " uses this one and drops all of the earlier one"
}
