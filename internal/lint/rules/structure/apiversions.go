package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

const clusterV1beta3 = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"

var apiVersion = &rule.Rule{
	ID:       "api-version",
	Severity: finding.Error,
	Summary:  "The reader does not take the document's apiVersion.",
	Detail: "kubeadm's own release decides, not the cluster's: v1beta4 needs kubeadm 1.31, v1beta3 is refused from 1.37, " +
		"and v1 is experimental. `kubeadm-lint migrate` rewrites v1beta3.",
	Bad:     clusterV1beta3,
	Good:    rule.Cluster,
	Version: "1.37",
}

var deprecatedAPIVersion = &rule.Rule{
	ID:       "deprecated-api-version",
	Severity: finding.Warning,
	Summary:  "The apiVersion still works, and a later kubeadm refuses it.",
	Detail:   "v1beta3 is deprecated from 1.31 and refused from 1.37. `kubeadm-lint migrate` rewrites the file.",
	Bad:      clusterV1beta3,
	Good:     rule.Cluster,
}

func checkAPIVersion(p *rule.Pass, d *model.Document) {
	release := p.Release
	if p.ByKubeadm {
		release = p.Kubeadm
	}
	kinds := catalog.KindsNamed(d.Kind)
	var in catalog.Releases
	var usable []string
	for _, kind := range kinds {
		if kind.APIVersion == d.APIVersion {
			in |= kind.In
		}
		if status := input.KubeadmAPIStatus(kind.APIVersion, d.Kind, release); kind.In.Has(release) && (status == input.APIUnknown || status == input.APICurrent) {
			usable = append(usable, kind.APIVersion)
		}
	}
	remedy := "use " + words.Or(usable)
	if len(usable) == 0 {
		remedy = "use a release that reads a " + d.Kind
	}

	place := headerPlace(d, "apiVersion")
	status := input.KubeadmAPIStatus(d.APIVersion, d.Kind, release)
	switch {
	case d.APIVersion == "" && d.Type != "":
	case d.APIVersion == "":
		p.ReportAt(apiVersion, place, "the document has no apiVersion").Remedy("%s", remedy)
	case status == input.APIRemoved && in != 0:
		p.ReportAt(apiVersion, place, "kubeadm %s no longer reads %s", release, d.APIVersion).Remedy("run 'kubeadm-lint migrate' to get %s", input.V1beta4)
	case status == input.APIRemoved:
		p.ReportAt(apiVersion, place, "kubeadm %s does not read a %s in %s", release, d.Kind, d.APIVersion).Remedy("%s", remedy)
	case in == 0 && d.Type == "":
		report := p.ReportAt(apiVersion, place, "%s has no API version %s", d.Kind, words.Quote(d.APIVersion)).Remedy("%s", remedy).UnknownName()
		if i := slices.IndexFunc(usable, func(v string) bool { return strings.EqualFold(v, d.APIVersion) }); i >= 0 {
			report.Fix(finding.SetString, usable[i])
		}
	case status == input.APIExperimental && d.APIVersion == input.V1beta4:
		p.ReportAt(apiVersion, place, "kubeadm %s refuses %s as experimental; it needs %s", release, d.APIVersion, catalog.V1beta4IsReleased.Since).
			Remedy("%s", remedy)
	case status == input.APIExperimental:
		p.ReportAt(apiVersion, place, "%s is experimental from %s, and kubeadm %s refuses it", d.APIVersion, in.First(), release).
			Remedy("%s", remedy).UnknownName()
	case in != 0 && !in.Has(release):
		p.ReportAt(apiVersion, place, "%s of %s %s", d.APIVersion, d.Kind, words.Availability(in, release)).Remedy("%s", remedy)
	case status == input.APIDeprecated && !isReported(p, deprecatedAPIVersion):
		p.ReportAt(deprecatedAPIVersion, place, "%s is deprecated, and kubeadm %s refuses it", d.APIVersion, catalog.V1beta3IsRemoved.Since).
			Remedy("run 'kubeadm-lint migrate' to get %s", input.V1beta4)
	}
}

// isReported keeps a remedy that is for the whole file from being given for each document.
func isReported(p *rule.Pass, r *rule.Rule) bool {
	return slices.ContainsFunc(p.Reports, func(report *rule.Report) bool { return report.Rule == r.ID })
}
