package lint

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/flags"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/kubelet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// checkKubeletFlags judges an environment file by itself. The kubelet's document is elsewhere.
func checkKubeletFlags(p *rule.Pass) {
	kubelet.CheckServiceFile(p, p.Service, true)
	args, strays := model.ReadWords(input.KubeletWords(p.Service), catalog.Kubelet)
	checkKubelet(p, Kubelet{Args: args, Strays: strays})
}

// Kubelet is all that a kubelet starts with.
type Kubelet struct {
	// Args and Strays are its command line, from model.ReadWords.
	Args   model.Args
	Strays []*yamldoc.Node
	// Document is its whole configuration, or nil if that is not known. ByKubeadm tells that kubeadm has yet to add its defaults.
	Document  *model.Document
	ByKubeadm bool
	// Files are those to report on: the ones of the service and the one with the document.
	Files []*input.File
}

func checkKubelet(p *rule.Pass, k Kubelet) {
	flags.CheckAdded(p, catalog.Kubelet, k.Args)
	settings := p.KubeletWith(nil, k.Document, k.Args)
	settings.Partial = k.Document == nil
	flags.CheckKubeletDependencies(p, settings)
	kubelet.CheckCommand(p, settings, k.Strays)
	for _, report := range p.Reports {
		report.Edit = nil // fix edits only YAML
	}
}

// Kubelet lints a command line together with the document that it names, for the releases of a target.
// Of the document's findings it gives only the errors, and the caller may have those already from linting its file.
func (l *Linter) Kubelet(k Kubelet, target version.Target) []finding.Finding {
	byFile := map[*yamldoc.Source]comments{}
	for _, file := range k.Files {
		byFile[file.Source] = readComments(file)
	}
	pass := &rule.Pass{View: &model.View{File: &input.File{ByKubeadm: k.ByKubeadm}, Target: target}, Context: new(rule.Context)}
	pass.Ignored = func(report *rule.Report) bool {
		own := byFile[report.Source]
		return l.ignored.has(report) || own.ignores(report)
	}
	pass.Run(func() {
		for _, file := range k.Files {
			if file.Service != nil {
				kubelet.CheckServiceFile(pass, file.Service, false)
			}
		}
		checkKubelet(pass, k)
	})
	l.allowForReleases(pass)
	var findings []finding.Finding
	for _, file := range k.Files {
		findings = append(findings, present(file, slices.DeleteFunc(slices.Clone(pass.Reports), func(report *rule.Report) bool {
			return report.Source != file.Source || file.Service == nil && report.Severity != finding.Error
		}))...)
	}
	return findings
}
