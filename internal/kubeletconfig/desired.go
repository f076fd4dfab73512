package kubeletconfig

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Desired is some bare settings, or a KubeletConfiguration, alone or in a whole kubeadm file.
type Desired struct {
	// Name goes into the findings.
	Name    string
	Content []byte
}

// preparedDesired is a desired configuration with what is needed to work out the document to store.
type preparedDesired struct {
	*Desired
	cluster document
	linter  *lint.Linter
}

// prepare reads the cluster's release and its ClusterConfiguration.
func (d *Desired) prepare(client *kubeapi.Client, options lint.Options) (preparedDesired, error) {
	text, err := client.Document(kubeapi.ClusterConfiguration)
	if err != nil {
		return preparedDesired{}, err
	}
	stored, err := parse(kubeapi.ClusterConfiguration.String(), text, input.ClusterKind)
	if err != nil {
		return preparedDesired{}, err
	}
	// The stored version may be a label, for which the running one stands in.
	options.KubernetesVersion = cmp.Or(probe.KubernetesVersionOr(options.KubernetesVersion), version.Parse(stored.file.KubernetesVersion()).Text)
	if options.KubernetesVersion == "" {
		if options.KubernetesVersion, err = client.Version(); err != nil {
			return preparedDesired{}, err
		}
	}
	linter, err := probe.NewLinter(options)
	return preparedDesired{d, stored, linter}, err
}

// revise lints the desired configuration and, if it has no error, works out what takes the stored document's place.
func (d preparedDesired) revise(stored document) (revision, error) {
	file, bare := d.parse()
	if bare {
		return d.merge(stored)
	}
	var linted lint.Result
	if slices.ContainsFunc(file.Parts, func(part input.Part) bool { return input.IsKubeadmKind(part.Kind) }) {
		linted = d.linter.Parsed(file)
	} else {
		linted = d.linter.Beside(file, d.cluster.text)
	}
	r := revision{next: stored, findings: linted.Findings, replaces: true}
	if finding.Fails(r.findings, false) {
		return r, nil
	}
	part, err := file.Document(input.KubeletKind)
	if err != nil {
		return r, err
	}
	return r.to(uploadForm(part, d.cluster.Part, linted.View.Target), part)
}

// to makes a document the next one, if that differs from the stored one in more than form.
func (r revision) to(f *form, desired input.Part) (revision, error) {
	stored := r.next
	next, err := f.document(stored.file.Name, desired.Root)
	if err != nil {
		return r, err
	} else if f.misfit != nil {
		return r, fmt.Errorf("kubeadm cannot decode the desired %s", words.Quote(f.misfit.Path()))
	}
	normal, err := (&form{release: f.release, keepUnknown: true}).document(stored.file.Name, stored.Root)
	if err != nil {
		return r, err
	}
	if r.differences = compare(normal, next); len(r.differences) > 0 {
		r.next = next
	}
	return r, nil
}

// parse takes settings that lack a kind or an apiVersion, as an inventory holds them, for the kubelet's, and calls them bare.
// An empty mapping is left to fail, since it is most likely an unset variable.
func (d *Desired) parse() (file *input.File, bare bool) {
	file = input.Parse(d.Name, d.Content, "")
	if len(file.Parts) != 1 {
		return file, false
	}
	part := &file.Parts[0]
	if cmp.Or(part.Kind, input.KubeletKind) != input.KubeletKind || part.Root == nil || len(part.Root.Entries()) == 0 {
		return file, false
	}
	fill := func(header *string, key, value string) {
		if *header == "" && part.Root.Get(key).Kind == yamldoc.Absent {
			*header, bare = part.Root.Add(key, yamldoc.String, value).Text, true
		}
	}
	fill(&part.Kind, "kind", input.KubeletKind)
	fill(&part.APIVersion, "apiVersion", "kubelet.config.k8s.io/v1beta1")
	return file, bare
}
