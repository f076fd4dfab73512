package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// isOption explains a field that is named after one of kubeadm's command-line options, with hyphens or in camel case.
func (u unknown) isOption() bool {
	if u.document == nil || !u.ByKubeadm {
		return false
	}
	remedy := model.OptionRemedy(u.entry.Name, u.document.Kind)
	if remedy != "" {
		u.report.Remedy("%s", remedy)
	}
	return remedy != ""
}

// isComponentFlag explains a field that is named after a flag of the component whose settings it stands among.
func (u unknown) isComponentFlag() bool {
	component, list := u.componentAround()
	for _, flag := range component.Flags(u.Release) {
		if !words.SameWord(flag.Name, u.entry.Name) {
			continue
		}
		switch field, _ := u.owner.Field(list, u.release); {
		case u.owner == input.KubeletType && flag.Field != "":
			u.report.Remedy("that is the kubelet's flag; the field is %s", flag.Field)
		case u.owner == input.KubeletType:
			u.report.Remedy("pass the flag %s in nodeRegistration.kubeletExtraArgs", flag.Name)
		case field.Type.IsList():
			u.report.Remedy("it is a flag, which belongs under %s as '- name: %s' with a value", list, flag.Name)
		default:
			u.report.Remedy("it is a flag, which belongs under %s as '%s' with a value", list, flag.Name)
		}
		return true
	}
	return false
}

// componentAround returns the component that the field's mapping configures, if any, and the field that takes its flags.
func (u unknown) componentAround() (catalog.Component, string) {
	place := u.relativePath(u.entry.Parent)
	if u.owner == input.KubeletType || place == "nodeRegistration" {
		return catalog.Kubelet, "kubeletExtraArgs"
	}
	for _, component := range model.StaticPods {
		if place == model.SectionPath(component) {
			return component, "extraArgs"
		}
	}
	return "", ""
}

// looksLikeFlag explains a field that no program has as a flag, but that is written like one or stands among them.
func (u unknown) looksLikeFlag(near string) bool {
	name := strings.TrimLeft(u.entry.Name, "-")
	for _, list := range []string{"extraArgs", "kubeletExtraArgs"} {
		if field, ok := u.owner.Field(list, u.release); ok && strings.Contains(name, "-") {
			if u.report.Remedy("it looks like a flag, which belongs under %s: check its indentation", list); field.Type.IsList() {
				u.report.Remedy("it looks like a flag, which belongs under %s as '- name: %s' with a value", list, name)
			}
			return true
		}
	}
	switch list := u.entry.Parent.Parent; {
	case list == nil || near != "":
		return false
	case strings.HasSuffix(list.Name, "xtraArgs"):
		u.report.Remedy("write the argument as '- name: %s', with 'value:' on the next line", name)
		u.entry.Parent.MarkMisplaced("name")
	case list.Name == "extraVolumes" && strings.Contains(name, "-"):
		u.report.Remedy("it looks like a flag, which belongs under extraArgs")
	default:
		return false
	}
	return true
}
