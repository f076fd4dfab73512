package kubeletconfig

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Desired is a KubeletConfiguration, alone or in a whole kubeadm file.
type Desired struct {
	// Name goes into the findings.
	Name    string
	Content []byte
}

// upload is the document that kubeadm of a release would store.
type upload struct {
	document
	release catalog.Release
}

// prepare lints the desired configuration for the cluster and, if it has no error, works out the document to store.
func (d *Desired) prepare(client *kubeapi.Client, options lint.Options) (upload, []finding.Finding, error) {
	text, err := client.Document(kubeapi.ClusterConfiguration)
	if err != nil {
		return upload{}, nil, err
	}
	stored, err := parse(kubeapi.ClusterConfiguration.String(), text, input.ClusterKind)
	if err != nil {
		return upload{}, nil, err
	}
	options.KubernetesVersion = cmp.Or(probe.KubernetesVersionOr(options.KubernetesVersion), stored.file.KubernetesVersion())
	if _, ok := version.ParseRelease(options.KubernetesVersion); !ok && options.KubernetesVersion == stored.file.KubernetesVersion() {
		if options.KubernetesVersion, err = client.Version(); err != nil {
			return upload{}, nil, err
		}
	}
	linter, err := probe.NewLinter(options)
	if err != nil {
		return upload{}, nil, err
	}
	return d.uploadFor(stored, linter)
}

func (d *Desired) uploadFor(stored document, linter *lint.Linter) (upload, []finding.Finding, error) {
	file := d.parse()
	var linted lint.Result
	if slices.ContainsFunc(file.Parts, func(part input.Part) bool { return input.IsKubeadmKind(part.Kind) }) {
		linted = linter.Parsed(file)
	} else {
		linted = linter.Beside(file, stored.text)
	}
	if finding.Fails(linted.Findings, false) {
		return upload{}, linted.Findings, nil
	}
	part, err := file.Document(input.KubeletKind)
	if err != nil {
		return upload{}, linted.Findings, err
	}
	text, err := asUploaded(part, stored.Part, linted.View.Target)
	if err != nil {
		return upload{}, linted.Findings, err
	}
	uploaded, err := parse(d.Name, text, input.KubeletKind)
	return upload{uploaded, linted.View.Kubeadm}, linted.Findings, err
}

// parse takes settings that lack a kind or an apiVersion, as an inventory holds them, for the kubelet's.
// An empty mapping is left to fail, so that an unset variable does not wipe the stored settings.
func (d *Desired) parse() *input.File {
	file := input.Parse(d.Name, d.Content, "")
	if len(file.Parts) != 1 {
		return file
	}
	part := &file.Parts[0]
	if cmp.Or(part.Kind, input.KubeletKind) != input.KubeletKind || part.Root == nil || len(part.Root.Entries()) == 0 {
		return file
	}
	fill := func(header *string, key, value string) {
		if *header == "" && part.Root.Get(key).Kind == yamldoc.Absent {
			*header = part.Root.Add(key, yamldoc.String, value).Text
		}
	}
	fill(&part.Kind, "kind", input.KubeletKind)
	fill(&part.APIVersion, "apiVersion", "kubelet.config.k8s.io/v1beta1")
	return file
}

// replace returns the upload if it differs from the stored document in more than form.
func (u upload) replace(stored document) (document, []Difference, error) {
	text, err := (&form{release: u.release, keepUnknown: true}).write(stored.Root)
	if err != nil {
		return document{}, nil, err
	}
	normal, err := parse(stored.file.Name, text, input.KubeletKind)
	if err != nil {
		return document{}, nil, err
	}
	differences := compare(normal, u.document)
	if len(differences) == 0 {
		return stored, differences, nil
	}
	return u.document, differences, nil
}
