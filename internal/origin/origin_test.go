package origin

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// oneValue is the file "key: TEXT", whose value comes from the definitions. Its finding is about that value.
func oneValue(text, message string, definitions ...*Definition) (*File, finding.Finding) {
	trace := &Trace{Definitions: definitions, Places: []Place{{Template: "t.j2", Line: 3, Literal: true}, {Template: "t.j2", Line: 4}}}
	for i := range definitions {
		trace.Places[1].Sources = append(trace.Places[1].Sources, i)
	}
	file := trace.Open(&Rendering{Pieces: []string{"# é\nkey: ", text, "\n"}, Places: []int{0, 1, 0}})
	return file, finding.Finding{Line: 2, Column: 6, EndLine: 2, EndColumn: 6 + len(text), Severity: finding.Error, Message: message, Hint: "mend it"}
}

func define(variable string, level Level, texts ...string) *Definition {
	d := &Definition{Variable: variable, Level: level, File: "vars.yml", Line: 1}
	for i, text := range texts {
		d.Entries = append(d.Entries, Entry{Text: text, Line: i + 2})
	}
	return d
}

func TestTheDefinitionThatFitsIsChosen(t *testing.T) {
	for _, test := range []struct {
		name, text, message string
		definitions         []*Definition
		variable            string
		entryLine           int
		candidates          int
	}{
		{"the message names one of several", "A=true,B=true", "no gate 'B'", []*Definition{define("one", User, "A=true"), define("two", User, "C=false", "B=true")}, "two", 3, 0},
		{"a default holds the text", "bad", "'bad' is wrong", []*Definition{define("mine", User, "good"), define("usual", Default, "bad")}, "usual", 2, 0},
		{"the user's part of a default", "svc.Bad_Name", "'svc.Bad_Name' is wrong", []*Definition{define("usual", Default, "svc."), define("mine", User, "Bad_Name")}, "mine", 2, 0},
		{"a mere alias gives way", "42", "too large", []*Definition{define("alias", User), define("base", User, "7")}, "base", 0, 0},
		{"a product has candidates", "42", "too large", []*Definition{define("a", User, "6"), define("b", User, "7")}, "", 0, 2},
		{"two entries fit alike", "host:99999", "'host:99999' is wrong", []*Definition{define("endpoint", User, "host", "99999")}, "endpoint", 0, 0},
	} {
		file, found := oneValue(test.text, test.message, test.definitions...)
		o := file.Cause(&found).Origin()
		if o.Variable != test.variable || o.EntryLine != test.entryLine || len(o.Candidates) != test.candidates || o.TemplateLine != 4 {
			t.Errorf("%s: got %+v", test.name, o)
		}
	}
}

func TestAFaultInTheTemplatesOwnTextHasNoVariable(t *testing.T) {
	file, found := oneValue("1", "unknown field", define("mine", User, "1"))
	found.Column, found.EndColumn = 1, 4
	if o := file.Cause(&found).Origin(); o.Variable != "" || o.TemplateLine != 4 {
		t.Errorf("got %+v", o)
	}
}

func TestOnlyTheUsersOwnTextOutweighsAStandIn(t *testing.T) {
	for text, want := range map[string]bool{"198.18.0.1": true, "something else": true, "10.0.0.300": false} {
		file, found := oneValue(text, "wrong", define("fact", StandIn, "198.18.0.1"), define("ip", User, "10.0.0.300"))
		if got := file.Cause(&found).RestsOnStandIn; got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}

func TestSecretsStayHidden(t *testing.T) {
	partly := define("gates", User, "Open=true", "Hush=true")
	partly.Entries[1].Secret = true
	for _, test := range []struct{ text, message, want string }{
		{"Open=true,Hush=true", "no gate 'Hush'", "no gate '***'"},
		{"Open=true,Hush=true", "no gate 'Open', beside Hush=true", "no gate 'Open', beside ***"},
		{"SHVzaA", "the kubelet's value SHVzaA is wrong", "the kubelet's value *** is wrong"},
	} {
		file, found := oneValue(test.text, test.message, partly)
		found.Hint = "did you mean 'Husk'?"
		shown := file.Cause(&found).Present(found)
		if shown.Message != test.want || strings.Contains(shown.Hint, "Husk") != strings.Contains(test.want, "Open") {
			t.Errorf("%s: got %q; %q", test.message, shown.Message, shown.Hint)
		}
	}
}

func TestMessagesNameTheTemplatesLines(t *testing.T) {
	file, found := oneValue("1", "the key is already set on line 1")
	if got := file.Cause(&found).Present(found).Message; got != "the key is already set on line 3 of the template" {
		t.Error(got)
	}
}

func TestTheRemedyTellsOfAWrongForm(t *testing.T) {
	for _, test := range []struct{ form, defaultForm, want string }{
		{"scalar", "list", "as a list"},
		{"list", "mapping", "as a mapping"},
		{"list", "scalar", "as one value"},
		{"list of mappings", "mapping", "mend it"},
		{"", "list", "mend it"},
		{"list", "", "mend it"},
	} {
		mine := define("mine", User, "bad")
		mine.Form, mine.DefaultForm = test.form, test.defaultForm
		file, found := oneValue("bad", "wrong", mine)
		if got := file.Cause(&found).Present(found).Hint; !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
