// Package kubeletconfig keeps the kubelet-config ConfigMap as it is wanted, and one host's resolvConf out of it.
package kubeletconfig

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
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

// Reconcile brings the ConfigMap in line with the options.
func Reconcile(options Options) (Result, error) {
	client, err := kubeapi.Connect(options.Cluster)
	if err != nil {
		return Result{}, err
	}
	slot := kubeapi.KubeletConfiguration
	result := newResult(slot.String())
	revise := withoutLeak
	if options.Desired != nil {
		var upload upload
		if upload, result.Findings, err = options.Desired.prepare(client, options.Lint); err != nil || result.Refused() {
			return result, err
		}
		revise = upload.replace
	}
	err = client.Update(slot, func(configMap *kubeapi.ConfigMap) (bool, error) {
		text, err := configMap.Document(slot)
		if err != nil {
			return false, err
		}
		stored, err := parse(slot.String(), text, input.KubeletKind)
		if err != nil {
			return false, err
		}
		next, differences, err := revise(stored)
		if err != nil {
			return false, err
		}
		result.record(stored, next, differences)
		if options.Desired == nil {
			result.Warnings = keptResolvConf(next)
		}
		put(configMap, next.text, options.Desired != nil)
		return result.Changed && !options.Check, nil
	})
	return result, err
}

// withoutLeak takes out kubeadm's default, and leaves every other byte.
func withoutLeak(stored document) (document, []Difference, error) {
	if !Leaks(stored.Part) {
		return stored, []Difference{}, nil
	}
	return stored.withResolvConf(finding.Edit{Op: finding.Remove})
}

func keptResolvConf(d document) []string {
	if !d.resolvConf().IsSet() {
		return []string{}
	}
	return []string{finding.Printable(d.masker().Text(fmt.Sprintf(
		"%s sets resolvConf to %s, which is not kubeadm's default and is kept; it has to suit every node", d.file.Name, words.Show(d.resolvConf()))))}
}
