package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

type object = map[string]any

// SARIF writes the run in SARIF 2.1.0, with those of the rules that have findings.
func (r Run) SARIF(w io.Writer, rules []*rule.Rule) error {
	byID := map[string]*rule.Rule{}
	for _, declared := range rules {
		byID[declared.ID] = declared
	}
	descriptors, results, notifications := []object{}, []object{}, []object{}
	indexes := map[string]int{}
	for i := range r.Findings {
		f := &r.Findings[i]
		if _, listed := indexes[f.Rule]; !listed {
			indexes[f.Rule] = len(descriptors)
			descriptors = append(descriptors, sarifRule(f, byID[f.Rule]))
		}
		results = append(results, sarifResult(f, indexes[f.Rule]))
	}
	for _, failure := range r.Failures {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(failure)})
	}
	return JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "kubeadm-lint", "version": build.Version, "rules": descriptors}},
			"invocations": []object{{"executionSuccessful": len(r.Failures) == 0, "toolExecutionNotifications": notifications}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	})
}

// sarifRule describes a finding's rule. r is nil for one that is not declared, such as the name of a check.
func sarifRule(f *finding.Finding, r *rule.Rule) object {
	if r == nil {
		return object{"id": f.Rule}
	}
	return object{
		"id":                   r.ID,
		"shortDescription":     sarifMessage(r.Summary),
		"fullDescription":      sarifMessage(r.Detail),
		"help":                 sarifMessage(ExplainRule(r).Text(Style{})),
		"defaultConfiguration": object{"level": r.Severity},
	}
}

func sarifResult(f *finding.Finding, ruleIndex int) object {
	place := f.PlaceToEdit()
	uri := url.URL{Path: filepath.Clean(place.File)}
	if filepath.IsAbs(place.File) {
		uri.Scheme = "file"
	}
	return object{
		"ruleId":    f.Rule,
		"ruleIndex": ruleIndex,
		"level":     f.Severity,
		"message":   sarifMessage(withRemedy(f)),
		"locations": []object{{"physicalLocation": object{
			"artifactLocation": object{"uri": uri.String()},
			"region":           sarifRegion{place.Line, place.Column, place.EndLine, place.EndColumn},
		}}},
	}
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

// In a SARIF message {0} is a placeholder and [text](target) a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

func sarifMessage(text string) object { return object{"text": sarifEscapes.Replace(text)} }
