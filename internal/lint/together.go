package lint

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/controlplane"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Node is all that kubeadm and the static pods read on one node.
type Node struct {
	// Files hold kubeadm's documents, such as a join's file and those that the cluster stores. Of each kind the first counts.
	Files []*input.File
	// Patches are all that kubeadm will apply, as input.OrderPatches leaves them. None means that there are none.
	Patches []*input.File
	// Worker tells that the node runs no static pods.
	Worker bool
	// IsInit tells that the node is about to make a new cluster.
	IsInit bool
	// Read gives the content of a file, by its path on the node. One that it cannot give is not judged.
	Read func(path string) ([]byte, error)
	// Hostname may be "", and Has, which tells whether a directory exists, may be nil.
	Hostname string
	Has      func(dir string) bool
}

// NodeResult is the verdict on a node's files.
type NodeResult struct {
	// Findings are those of Files, of Patches and of the components' files, in that order. They replace those of each file alone.
	Findings []finding.Finding
	// View has the static pods with their patches.
	View *model.View
	// Named lists the components' configuration files, and the files that those name.
	Named []model.NamedFile
}

// together is one run over a node's files.
type together struct {
	*Linter
	Node
	target version.Target
	// files are in the order of their findings.
	files   []*input.File
	reports map[*yamldoc.Source][]*rule.Report
	named   []model.NamedFile
}

// Together lints kubeadm's documents with their patches, and then the files that the final command lines name, with those flags.
// What a file alone leaves as a warning, for want of that context, is an error or nothing here.
func (l *Linter) Together(node Node) NodeResult {
	joined := Join(node.Files[0], node.Files[1:]...)
	t := &together{Linter: l, Node: node, files: slices.Concat(node.Files, node.Patches), reports: map[*yamldoc.Source][]*rule.Report{}}
	t.target = (&judge{linter: l, file: joined}).verdict().Target
	var final *model.View
	pass := t.run(joined, &rule.Context{IsInit: node.IsInit, Has: node.Has, ApplyPatches: func(view *model.View) *model.View {
		final = t.applyPatches(view)
		return t.withKubelet(final)
	}})
	if final == nil {
		final = pass.View // the text has too many faults
	}
	for _, component := range model.StaticPods {
		if line := final.CommandLine(component); line != nil && !node.Worker {
			for _, file := range line.Configurations() {
				t.open(&rule.Context{Cluster: final, Opener: line, IsInit: node.IsInit}, file)
			}
		}
	}
	result := NodeResult{Findings: []finding.Finding{}, View: final, Named: t.named}
	for _, file := range t.files {
		result.Findings = append(result.Findings, present(file, distinct(t.reports[file.Source]))...)
	}
	return result
}

// run lints one file, and files each report under the source that it points into.
func (t *together) run(file *input.File, context *rule.Context) *rule.Pass {
	j := &judge{linter: t.Linter, file: file, comments: readComments(file), context: context, others: map[*yamldoc.Source]comments{}}
	for _, other := range t.files {
		if other.Source != file.Source {
			j.others[other.Source] = readComments(other)
		}
	}
	pass := j.run(t.target)
	t.keep(pass)
	return pass
}

func (t *together) keep(pass *rule.Pass) {
	for _, report := range pass.Reports {
		source := pass.Source
		if report.Source != nil && report.Source != source {
			source, report.Edit = report.Source, nil
		}
		t.reports[source] = append(t.reports[source], report)
	}
	pass.Reports = nil
}

// applyPatches lints the patches first, so that what is broken in them is not applied.
func (t *together) applyPatches(view *model.View) *model.View {
	view.Hostname = t.Hostname
	for _, patch := range t.Patches {
		t.run(patch, &rule.Context{Cluster: view, Has: t.Has})
	}
	if t.Worker {
		return view
	}
	return patched.View(view, t.Patches, t.Has)
}

// withKubelet patches the kubelet's document, where the node has no other. Its rules then decide what a patch alone left in doubt.
func (t *together) withKubelet(view *model.View) *model.View {
	if !patched.Targets(t.Patches, input.KubeletTarget) || view.Join != nil || view.Init == nil || view.KubeletOf(view.Init).Partial {
		return view
	}
	for _, patch := range t.Patches {
		if patch.Patch.Target == input.KubeletTarget {
			t.reports[patch.Source] = slices.DeleteFunc(t.reports[patch.Source], func(r *rule.Report) bool { return r.Doubt&rule.NamedFile != 0 })
		}
	}
	whole := *view
	whole.Kubelet = patched.Kubelet(view, t.Patches)
	return &whole
}

// open lints a component's file, and follows the files that it names.
func (t *together) open(context *rule.Context, file model.Reference) {
	_, path, _ := context.Cluster.MountsOf(context.Opener).Holder(file.Path)
	if path == "" || slices.ContainsFunc(t.named, func(named model.NamedFile) bool { return named.Path == path }) {
		return
	}
	named := model.NamedFile{Path: path, By: file.By, Type: cmp.Or(file.Type, "NotDirectory"), Doubtful: file.Doubtful}
	var content []byte
	if file.IsConfiguration() {
		content, named.Err = t.Read(path)
	}
	if t.named = append(t.named, named); !file.IsConfiguration() || named.Err != nil {
		return
	}
	parsed := input.Parse(path, content, file.As)
	if file.Kind == model.KubeconfigKind {
		t.named[len(t.named)-1].Fault = model.WebhookKubeconfigFault(cmp.Or(parsed.Roots()...))
	}
	t.files = append(t.files, parsed)
	own := &rule.Context{Cluster: context.Cluster, Opener: context.Opener, IsInit: context.IsInit, Kind: file.Kind}
	pass := &rule.Pass{View: &model.View{File: parsed}, Context: own, Ignored: t.ignored.has}
	if file.Kind != model.KubeconfigKind {
		pass = t.run(parsed, own)
	}
	for _, root := range parsed.Roots() {
		for _, further := range context.Opener.References(file, root) {
			controlplane.CheckMounted(pass, further)
			t.open(context, further)
		}
	}
	t.keep(pass)
}

// distinct leaves one of the reports that a patch gets both alone and as a part of what it makes.
func distinct(reports []*rule.Report) []*rule.Report {
	type fault struct {
		rule, message string
		line, column  int
	}
	seen := map[fault]bool{}
	return slices.DeleteFunc(reports, func(r *rule.Report) bool {
		key := fault{r.Rule, r.Message, r.Line, r.Column}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
