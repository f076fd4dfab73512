package finding

import "cmp"

// Origin leads from a finding in rendered text to what the user has to edit.
type Origin struct {
	// Template and TemplateLine are where the faulty text was rendered.
	Template     string `json:"template"`
	TemplateLine int    `json:"template_line,omitempty"`
	// Variable is the one to edit, and File and Line are where its winning definition stands.
	// They are empty where the template's own text is at fault.
	Variable string `json:"variable,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	// EntryLine is the line of the faulty item or key within the definition, if that is known.
	EntryLine int `json:"entry_line,omitempty"`
	// Candidates takes the place of Variable where any of several may be the cause.
	Candidates []Candidate `json:"candidates,omitempty"`
}

// Candidate is a variable that may be the cause, and where its winning definition stands.
type Candidate struct {
	Variable string `json:"variable"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
}

// Location is a stretch of a file. Its columns are 0 where only the line is known.
type Location struct {
	File                             string
	Line, Column, EndLine, EndColumn int
}

// PlaceToEdit returns the variable's definition if that is known, else the template's line, else the finding's own place.
func (f *Finding) PlaceToEdit() Location {
	switch o := f.Origin; {
	case o != nil && o.File != "":
		return Location{File: o.File, Line: cmp.Or(o.EntryLine, o.Line, 1)}
	case o != nil && o.Template != "":
		return Location{File: o.Template, Line: max(o.TemplateLine, 1)}
	}
	return Location{f.File, f.Line, f.Column, f.EndLine, f.EndColumn}
}
