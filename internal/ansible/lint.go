package ansible

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func lintModule() Module {
	var (
		options  lint.Options
		path     Path
		template string
		content  Document
		name     = "content"
		strict   bool
		reading  batch.Options
	)
	return Module{
		Name:    "lint",
		Summary: "Find what kubeadm or a Kubernetes component would refuse or drop in a file",
		Description: []string{
			"Lints the configuration of kubeadm, the kubelet, kube-proxy or the control plane, and fails on errors.",
			"Unlike C(validate:), it shows warnings, runs in check mode, and looks at a file that has not changed.",
		},
		Options: slices.Concat([]Option{
			{Name: "path", Into: &path, Doc: "The file or directory to lint, on the host that runs the task. Give this, O(template) or O(content)."},
			{
				Name: "template", Into: &template,
				Doc: "A template to render for the task's host, found and rendered as M(ansible.builtin.template) does. No node is contacted.\n" +
					"Each finding then has an RV(findings[].origin): the template's line, and the variable to edit.",
			},
			{Name: "content", Into: &content, Doc: "The text to lint, such as a rendered template.\nA mapping, or a list of mappings, is linted as YAML."},
			{Name: "name", Into: &name, Doc: "What findings call the file, when it is given as O(content)."},
			{Name: "exclude", Into: &reading.Exclude, Doc: "Patterns of the paths to leave out of a directory, such as V(vendor) or V(roles/*/files)."},
			{
				Name: "known_only", Into: &reading.KnownOnly,
				Doc: "Pass over a file that is a template or of another kind, and do not fail for a directory that has nothing to lint.",
			},
			{Name: "strict", Into: &strict, Doc: "Fail on warnings too."},
			{
				Name: "as", Into: &options.As,
				Doc: "What the file is, where neither its content nor its name tells: V(kubelet-drop-in), V(kubelet-flags), V(patch), " +
					"or a patch's name such as V(etcd+json).\nThe error for a wrong value lists them all.",
			},
		}, lintOptions(&options)),
		ExactlyOne: [][]string{{"path", "template", "content"}},
		Action:     "trace.action.TemplateAction",
		Examples:   lintExamples,
		Returns: []Return{
			findingsReturn(),
			{Name: "files", Type: "int", Doc: "How many files were linted."},
			{Name: "passed_over", Type: "int", Doc: "How many files in a directory were templates or of other kinds."},
		},
		Run: func(task Task) (Result, error) {
			linter, err := probe.NewLinter(options)
			if err != nil {
				return Result{}, err
			}
			if task.Given("template") {
				run, err := lintTemplate(task, linter)
				return lintResult(run, strict), err
			}
			reading.As = options.As
			if task.Given("content") {
				path, reading.Stdin, reading.StdinName = batch.Stdin, strings.NewReader(string(content)), name
			}
			return lintResult(batch.Lint(linter, []string{string(path)}, reading), strict), nil
		},
	}
}

const lintExamples = `
- name: Lint the file that kubeadm will read
  kubeadm_lint.core.lint:
    path: /etc/kubernetes/kubeadm-config.yaml

- name: Lint a template on the controller, before any node is touched
  kubeadm_lint.core.lint:
    template: kubeadm-config.yaml.j2
    kubernetes_version: "1.34"
    strict: true
`

func lintTemplate(task Task, linter *lint.Linter) (report.Run, error) {
	var rendered struct {
		Trace origin.Trace     `json:"trace"`
		File  origin.Rendering `json:"file"`
	}
	run := report.Run{Findings: []finding.Finding{}, Files: 1}
	if err := task.Rendered(&rendered); err != nil {
		return run, err
	}
	file := rendered.Trace.Open(&rendered.File)
	if file.Failure != nil {
		found, cause := file.Failed()
		run.Findings = append(run.Findings, cause.Present(found))
		return run, nil
	}
	// The name of a patch or a drop-in says what it is.
	for _, found := range linter.Text(strings.TrimSuffix(file.Name, ".j2"), []byte(file.Text)).Findings {
		found.File = file.Name
		run.Findings = append(run.Findings, file.Cause(&found).Present(found))
	}
	return run, nil
}

func lintResult(run report.Run, strict bool) Result {
	result := Result{Failed: len(run.Failures) > 0 || finding.Fails(run.Findings, strict), Data: run}
	lines := append([]string{run.Summary(report.Style{})}, run.Failures...)
	if result.Failed {
		lines = append(lines, report.Lines(run.Findings)...)
	} else {
		result.Warnings = report.Lines(run.Findings)
	}
	result.Message = strings.Join(lines, "\n")
	return result
}

// lintOptions declares the options of every module that lints. One whose release has another name takes ruleOptions alone.
func lintOptions(options *lint.Options) []Option {
	return append([]Option{{
		Name: "kubernetes_version", Into: (*Version)(&options.KubernetesVersion),
		Doc: "The version to deploy, such as V(1.34) or V(v1.34.3).\n" +
			"The default is E(KUBEADM_LINT_KUBERNETES_VERSION), then the file's C(kubernetesVersion), then the installed kubeadm's.",
	}}, ruleOptions(options)...)
}

func ruleOptions(options *lint.Options) []Option {
	return []Option{
		{
			Name: "kubeadm_version", Into: (*Version)(&options.KubeadmVersion),
			Doc: "The version of kubeadm itself, where that is a minor release ahead. The default is E(KUBEADM_LINT_KUBEADM_VERSION).",
		},
		{
			Name: "ignore_rules", Into: &options.IgnoreRules,
			Doc: "The IDs of rules to switch off, beside those in E(KUBEADM_LINT_IGNORE_RULES).\n" +
				"V(RULE@PATH) switches a rule off only for one field and what is below it, or for one flag or feature gate by its name.",
		},
		{
			Name: "allow_newer", Into: &options.AllowNewer,
			Doc: "For a release newer than this collection knows, only warn of unknown names.",
		},
	}
}

func findingsReturn() Return {
	return Return{Name: "findings", Type: "list", Elements: "dict", Doc: "The faults in the file, by position. Secrets are masked.", Contains: []Return{
		{Name: "file", Type: "str", Doc: "The file's name."},
		{Name: "line", Type: "int", Doc: "The line, from 1."},
		{Name: "column", Type: "int", Doc: "The column, from 1."},
		{Name: "end_line", Type: "int", Doc: "The line on which the faulty key or value ends."},
		{Name: "end_column", Type: "int", Doc: "The column just past it."},
		{Name: "severity", Type: "str", Doc: "V(error) or V(warning)."},
		{Name: "rule", Type: "str", Doc: "The rule's ID, which C(kubeadm-lint explain) describes."},
		{Name: "kind", Type: "str", Doc: "The kind of the document."},
		{Name: "path", Type: "str", Doc: "The field's path in the document."},
		{Name: "message", Type: "str", Doc: "What is wrong."},
		{Name: "hint", Type: "str", Doc: "The remedy."},
		{Name: "origin", Type: "dict", When: "for a template", Doc: "Where the faulty text comes from.", Contains: []Return{
			{Name: "template", Type: "str", Doc: "The template, which may be an included one."},
			{Name: "template_line", Type: "int", Doc: "Its line."},
			{Name: "variable", Type: "str", Doc: "The variable to edit. It is absent where the template's own text is at fault."},
			{Name: "file", Type: "str", Doc: "The file of the variable's winning definition, if that stands in a file."},
			{Name: "line", Type: "int", Doc: "The line on which the definition begins."},
			{Name: "entry_line", Type: "int", Doc: "The line of the faulty item or key within it."},
			{Name: "candidates", Type: "list", Elements: "dict", Doc: "Each C(variable), C(file) and C(line) that may be the cause, where no one is certain."},
		}},
	}}
}
