package patches

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/structure"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func (c patching) operation(operation *yamldoc.Node) {
	if operation.IsSet() && operation.Kind != yamldoc.Map {
		c.Report(patchForm, operation, "an operation is a mapping with op and path").Remedy("write '- op: add', with path and value below it").HideWords().Break()
		return
	}
	op, value := operation.Get("op"), operation.Get("value")
	structure.CheckType(c.Pass, op, catalog.String, c.Documents[0].Reader)
	if !expect.Choice(c.Pass, patchForm, op, "add", "remove", "replace", "move", "copy", "test") {
		return
	}
	field, ok := c.resolve(operation.Get("path"), op.Str())
	switch op.Str() {
	case "move", "copy":
		if from, known := c.resolve(operation.Get("from"), "remove"); known && ok && from.Type != field.Type && field.Type != catalog.Any {
			c.Report(patchForm, operation.Get("from"), "this is a value of another type than path takes").Remedy("check both pointers").Break()
		}
	case "remove":
	case "test":
		if value.Kind == yamldoc.Absent {
			expect.Missing(c.Pass, patchForm, value, "the value to expect")
		}
	default:
		if value.Kind == yamldoc.Absent {
			expect.Missing(c.Pass, patchForm, value, "the value to write")
		} else if ok && (value.IsSet() || !field.Pointer) {
			structure.CheckType(c.Pass, value, field.Type, c.Documents[0].Reader)
		}
	}
}

// resolve follows a JSON pointer through the target's type. It reports and breaks one that leads nowhere.
func (c patching) resolve(pointer *yamldoc.Node, op string) (catalog.Field, bool) {
	field := catalog.Field{Type: c.top}
	structure.CheckType(c.Pass, pointer, catalog.String, c.Documents[0].Reader)
	if pointer.Kind == yamldoc.String && pointer.IsZero() && (op == "replace" || op == "test") {
		return field, true
	}
	if !expect.Value(c.Pass, patchForm, pointer, "a JSON pointer, such as /spec/containers/0/image") {
		return field, false
	}
	if !strings.HasPrefix(pointer.Str(), "/") {
		c.Report(patchForm, pointer, "%s is not a JSON pointer", words.Show(pointer)).Remedy("put '/' before each step, as in /spec/containers/0/image").Break()
		return field, false
	}
	steps := patched.Steps(pointer.Str())
	for i, step := range steps {
		owner := field.Type
		field = patched.Member(owner, step, c.Kubeadm)
		if !c.takesStep(pointer, owner, step, op == "add" || op == "move" || op == "copy", i+1 == len(steps)) {
			pointer.Broken = true
			return field, false
		}
	}
	return field, true
}

func (c patching) takesStep(pointer *yamldoc.Node, owner catalog.Type, step string, adds, isLast bool) bool {
	switch {
	case owner.IsMap() || owner == catalog.Any:
		return true
	case owner.IsList():
		if _, err := strconv.Atoi(step); err == nil || step == "-" && adds && isLast {
			return true
		}
		c.Report(patchForm, pointer, "%s is not an index of the list", words.Quote(step)).Remedy("count the items from 0; a last '-' adds one at the end")
	case !owner.IsStruct():
		c.Report(patchForm, pointer, "the path goes on to %s, but what it has reached is neither a mapping nor a list", words.Quote(step)).Remedy("write a '/' in a key as ~1")
	case owner.FieldReleases(step).Has(c.Kubeadm):
		return true
	default:
		var names []string
		for _, field := range owner.Fields(c.Kubeadm) {
			names = append(names, field.Name)
		}
		expect.NotInRelease(c.Pass, patchForm, pointer, "field", step, owner.FieldReleases(step), c.Kubeadm, names)
	}
	return false
}
