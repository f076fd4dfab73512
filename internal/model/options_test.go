package model_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

func TestEveryOptionLeadsToAFieldThatExists(t *testing.T) {
	newest := catalog.Known().Last()
	for _, option := range model.Options {
		for _, place := range option.Places() {
			var owner catalog.Type
			for _, kind := range catalog.KindsNamed(place.Kind) {
				if kind.APIVersion == input.V1beta4 {
					owner = kind.Type
				}
			}
			for path := range strings.SplitSeq(place.Path, "[].") {
				field, ok := owner.FieldAt(path, newest)
				if owner = field.Type.Elem(); !ok {
					t.Errorf("--%s: the %s has no %s", option.Name, place.Kind, place.Path)
				}
			}
		}
	}
}
