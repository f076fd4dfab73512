// Package ansible makes the binary serve as Ansible modules. A module is declared once, as a Module:
// its argument checks, its ansible-doc page and its action plugin all come from that.
package ansible

import (
	"encoding/json"
	"errors"
	"slices"
)

// Module is one module of the collection. Its text may use ansible-doc's markup, such as O(option) and C(code).
type Module struct {
	Name string
	// Since is the version of the collection that added the module, if that is not the first.
	Since string
	// Summary is one line with no full stop.
	Summary     string
	Description []string
	Notes       []string
	Options     []Option
	// Exclusive holds sets of options of which at most one may be given, and ExactlyOne those that need one.
	Exclusive, ExactlyOne [][]string
	// Examples is a list of tasks in YAML.
	Examples string
	Returns  []Return
	// ShowsDiff says that Run sets Result.Diff.
	ShowsDiff bool
	// OnController makes the module run on the controller, whichever host the task is for.
	OnController bool
	// Action names the class that starts the module, as MODULE.CLASS below plugins/plugin_utils, if the usual ones will not do.
	Action string
	// Timed adds controller_time to the result: the controller's clock before and after the call, in seconds.
	Timed bool
	// Run is called once the options' variables are filled, in check mode too. An error fails the task.
	Run func(Task) (Result, error)
}

// Option is one argument of a module.
type Option struct {
	Name    string
	Aliases []string
	// Doc has a paragraph on each line.
	Doc string
	// Into points to the option's variable, which holds the default and decides the type: string, Path, Version, bool,
	// int, []string, Document, or any other struct, map or slice that encoding/json can fill.
	Into     any
	Choices  []string
	Required bool
}

// Return documents one key of a module's result.
type Return struct {
	Name, Doc string
	// Type and, for a list, Elements are ansible-doc's: str, int, bool, list or dict.
	Type, Elements string
	// When says when the key is there. The default is "unless the module could not run".
	When     string
	Contains []Return
}

// Task is how Ansible runs a module.
type Task struct {
	CheckMode bool
	given     map[string]bool
	rendered  json.RawMessage
}

// Rendered decodes what the module's action plugin has rendered.
func (t Task) Rendered(into any) error {
	if t.rendered == nil {
		return errors.New("only the collection's action plugin can render a template")
	}
	return json.Unmarshal(t.rendered, into)
}

// Given reports whether the task sets an option, under any of its names, to something other than null.
func (t Task) Given(option string) bool { return t.given[option] }

// Result is a module's answer. Message and Warnings are made printable and lose whatever has a secret's shape.
type Result struct {
	Changed, Failed bool
	Message         string
	Warnings        []string
	// Diff is sent only in diff mode.
	Diff *Diff
	// Data is a struct or a map whose JSON keys join the result's own.
	Data any
}

// Diff is a change as Ansible shows it.
type Diff struct {
	Before       string `json:"before"`
	After        string `json:"after"`
	BeforeHeader string `json:"before_header,omitempty"`
	AfterHeader  string `json:"after_header,omitempty"`
}

// modules declares every module afresh, with its variables at their defaults.
func modules() []Module {
	return slices.Concat([]Module{lintModule()}, preflightModules(), []Module{kubeletConfigModule(), upgradeModule(), kubesprayInventoryModule(), kubesprayReportModule()})
}
