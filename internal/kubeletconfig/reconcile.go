// Package kubeletconfig keeps the kubelet-config ConfigMap as it is wanted, and one host's resolvConf out of it.
package kubeletconfig

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// Options is what the user decides.
type Options struct {
	Cluster kubeapi.Options
	// Desired is the configuration to store. Without it only the leak is removed.
	Desired *Desired
	Lint    lint.Options
	// Check finds the change without making it.
	Check bool
}

// revision is what is to become of a document.
type revision struct {
	next        document
	differences []Difference
	findings    []finding.Finding
	// replaces tells that next owes nothing to the old document.
	replaces bool
}

// Reconcile brings the ConfigMap in line with the options.
func Reconcile(options Options) (Result, error) {
	client, err := kubeapi.Connect(options.Cluster)
	if err != nil {
		return Result{}, err
	}
	revise := withoutLeak
	if options.Desired != nil {
		desired, err := options.Desired.prepare(client, options.Lint)
		if err != nil {
			return Result{}, err
		}
		revise = desired.revise
	}
	var result Result
	slot := kubeapi.KubeletConfiguration
	err = client.Update(slot, func(configMap *kubeapi.ConfigMap) (bool, error) {
		result.discardBackup() // of a version that someone else has replaced
		text, err := configMap.Document(slot)
		if err != nil {
			return false, err
		}
		stored, err := parse(slot.String(), text, input.KubeletKind)
		if err != nil {
			return false, err
		}
		revised, err := revise(stored)
		if err != nil {
			return false, err
		}
		if result = newResult(stored, revised); options.Desired == nil {
			result.Warnings = keptResolvConf(revised.next)
		}
		if !result.Changed || options.Check {
			return false, nil
		}
		put(configMap, revised.next.text, options.Desired != nil)
		if revised.replaces {
			result.Backup, err = backUp(text)
		}
		return true, err
	})
	if kubeapi.IsForbidden(err) {
		result.discardBackup()
	} else if err != nil && result.Backup != "" {
		err = fmt.Errorf("%w; if the write has arrived after all, the old document is in %s", err, result.Backup)
	}
	return result, err
}

// withoutLeak takes out kubeadm's default, and leaves every other byte.
func withoutLeak(stored document) (revision, error) {
	if !Leaks(stored.Part) {
		return revision{next: stored}, nil
	}
	content, err := rewrite.Apply(stored.input(), stored.resolvConf(), finding.Edit{Op: finding.Remove})
	if err != nil {
		return revision{}, fmt.Errorf("cannot change the resolvConf at line %d of %s: %w", stored.resolvConf().KeyPos.Line, stored.file.Name, err)
	}
	edited, err := parse(stored.file.Name, string(content), input.KubeletKind)
	if err != nil {
		return revision{}, err
	}
	return revision{next: edited, differences: compare(stored, edited)}, nil
}

func keptResolvConf(d document) []string {
	if !d.resolvConf().IsSet() {
		return []string{}
	}
	return []string{finding.Printable(d.masker().Text(fmt.Sprintf(
		"%s sets resolvConf to %s, which is not kubeadm's default and is kept; it has to suit every node", d.file.Name, words.Show(d.resolvConf()))))}
}
