// Package origin leads from a finding in a rendered template to the template's line and to the variable to edit.
// The collection's action plugins render and trace; plugins/plugin_utils/trace writes the types of this file.
package origin

import "slices"

// Trace holds the definitions and places that renderings refer to by their index.
type Trace struct {
	Definitions []*Definition `json:"definitions"`
	Places      []Place       `json:"places"`
}

// Level tells who gave a definition.
type Level string

// The levels of a definition.
const (
	User Level = "user"
	// Restated is the user's, with the value that the role would give it anyway.
	Restated Level = "restated"
	Default  Level = "default"
	// StandIn takes the place of a fact that has not been gathered.
	StandIn Level = "stand-in"
)

// Definition is the winning definition of a variable. It has no file if it was given on the command line or computed.
type Definition struct {
	Variable string  `json:"variable"`
	File     string  `json:"file"`
	Line     int     `json:"line"`
	Level    Level   `json:"level"`
	Entries  []Entry `json:"entries"`
	// Form is scalar, list, "list of mappings" or mapping, and DefaultForm that of the role's default. Either is empty if it is not known.
	Form        string `json:"form"`
	DefaultForm string `json:"default_form"`
}

// Entry is a value in a definition, or a part of a value that is not a template. Key is its key, if it has one.
type Entry struct {
	Key  string `json:"key"`
	Text string `json:"text"`
	Line int    `json:"line"`
	// Secret tells that it is vaulted, or fetched from a store of secrets.
	Secret bool `json:"secret"`
	// Partial tells that the rest of the value comes from a template.
	Partial bool `json:"partial"`
}

// Place is where a template writes text.
type Place struct {
	Template string `json:"template"`
	Line     int    `json:"line"`
	// Literal tells that the text is the template's own, so that its lines are the template's. Secret is set if that is vaulted.
	Literal bool `json:"literal"`
	Secret  bool `json:"secret"`
	// Sources are the definitions that the text is made from. Guards only decide whether it is written.
	Sources []int `json:"sources"`
	Guards  []int `json:"guards"`
}

// Rendering is a template's result, cut into pieces that each come from one place, or else why there is none.
type Rendering struct {
	Name    string   `json:"name"`
	Pieces  []string `json:"pieces"`
	Places  []int    `json:"places"`
	Failure *Failure `json:"failure"`
}

// Failure is Ansible's or Jinja's error, and the place that raised it.
type Failure struct {
	Message string `json:"message"`
	Place   int    `json:"place"`
}

// HasStandIn reports whether a stand-in has a part in what a place writes, or in whether it does.
func (t *Trace) HasStandIn(place int) bool {
	p := t.Places[place]
	return slices.ContainsFunc(t.definitions(slices.Concat(p.Sources, p.Guards)), func(d *Definition) bool { return d.Level == StandIn })
}

// IsUsers reports whether the definition stands in the user's own files.
func (d *Definition) IsUsers() bool { return d != nil && (d.Level == User || d.Level == Restated) }

// IsChange reports whether the user has set the variable to something other than its default.
func (d *Definition) IsChange() bool { return d != nil && d.Level == User }
