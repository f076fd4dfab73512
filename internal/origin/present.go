package origin

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

var (
	// An apostrophe within a word begins no quotation.
	quotation  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\pL\pN])'(.*?)'($|[^\pL\pN])`) })
	word       = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN]+`) })
	lineNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bline \d+`) })
)

// Present gives a finding its origin, and takes out of it what the user has kept secret.
func (c Cause) Present(found finding.Finding) finding.Finding {
	found.Hint = c.Definition.remedy(&found)
	// The rules themselves never show what a field such as token holds.
	if c.isSecret() && !secret.IsName(found.Path) {
		hide := c.file.hider(c.pieces)
		found.Path, found.Message = hide(found.Path), hide(quotation().ReplaceAllString(found.Message, "$1'"+secret.Hidden+"'$3"))
		// A remedy that offers the mended value, or the nearest name, comes close to showing the secret.
		if found.Edit != nil || hide(found.Hint) != found.Hint || strings.Contains(found.Hint, "mean") || strings.Contains(found.Hint, "nearest") {
			found.Hint = "correct the value, which is secret and so is not shown"
		}
	}
	found.Origin, found.Excerpt, found.Edit = c.Origin(), finding.Excerpt{}, nil
	// A message may also quote a setting other than the faulty one.
	hide := c.file.hiderOfWholeSecrets()
	found.Path, found.Message, found.Hint = hide(found.Path), finding.Printable(hide(found.Message)), hide(found.Hint)
	if c.file.Failure == nil {
		found.Message, found.Hint = c.file.withTemplateLines(found.Message), c.file.withTemplateLines(found.Hint)
	}
	return found
}

// remedy turns a remedy for the rendered file into one for the variable.
func (d *Definition) remedy(found *finding.Finding) string {
	switch {
	case d == nil || found.Severity != finding.Error:
	case strings.HasPrefix(d.DefaultForm, "list") && (d.Form == "scalar" || d.Form == "mapping"):
		return "write the variable as a list, as its default is, with a '- ' before each item"
	// Roles also give {} as the default of a list of mappings.
	case d.DefaultForm == "mapping" && (d.Form == "scalar" || d.Form == "list"):
		return "write the variable as a mapping, as its default is, with a 'name: value' on each line"
	case d.DefaultForm == "scalar" && d.Form != "scalar" && d.Form != "":
		return "write the variable as one value or text, as its default is, and not as a " + d.Form
	case found.Rule == "yaml-syntax":
		return "the template writes the value into the file as it is, so change it to be valid there: " + found.Hint
	}
	return found.Hint
}

func hasSecret(d *Definition) bool {
	return secret.IsName(d.Variable) || slices.ContainsFunc(d.Entries, func(e Entry) bool { return e.Secret })
}

// isSecret takes the faulty text for a secret if it may be one: a filter may have changed it beyond recognition.
func (c Cause) isSecret() bool {
	if slices.ContainsFunc(c.pieces, func(p piece) bool { return p.Secret }) {
		return true
	}
	for _, d := range c.file.sourcesOf(c.pieces) {
		// Of a definition that is only partly vaulted, the other entries may be shown.
		isOpenEntry := d == c.Definition && c.Entry >= 0 && !d.Entries[c.Entry].Secret && !secret.IsName(d.Variable)
		if hasSecret(d) && !isOpenEntry {
			return true
		}
	}
	return false
}

// hider returns a function that masks every word that the pieces' variables have given.
func (f *File) hider(pieces []piece) func(string) string {
	var hidden phrase
	for _, p := range filter(pieces, func(p piece) bool { return !p.Literal || p.Secret }) {
		hidden = append(hidden, phraseOf(f.at(p.span))...)
	}
	for _, d := range filter(f.sourcesOf(pieces), hasSecret) {
		for _, entry := range d.Entries {
			hidden = append(hidden, phraseOf(entry.Text)...)
		}
	}
	return func(text string) string {
		return word().ReplaceAllStringFunc(text, func(each string) string {
			if slices.Contains(hidden, strings.ToLower(each)) {
				return secret.Hidden
			}
			return each
		})
	}
}

// hiderOfWholeSecrets returns a function that masks each secret value of the trace, wherever it stands as words of its own.
func (f *File) hiderOfWholeSecrets() func(string) string {
	var secrets []string
	for _, d := range f.trace.Definitions {
		for _, entry := range d.Entries {
			if (entry.Secret || secret.IsName(d.Variable)) && strings.ContainsFunc(entry.Text, isWordLetter) {
				secrets = append(secrets, strings.TrimSpace(entry.Text))
			}
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return func(text string) string {
		for _, each := range secrets {
			if strings.Contains(text, each) {
				alone := regexp.MustCompile(`(^|[^\pL\pN])` + regexp.QuoteMeta(each) + `($|[^\pL\pN])`)
				text = alone.ReplaceAllString(text, "${1}"+secret.Hidden+"${2}")
			}
		}
		return text
	}
}

// withTemplateLines turns the lines that a message names into the template's: nobody sees the rendered text.
func (f *File) withTemplateLines(message string) string {
	return lineNumber().ReplaceAllStringFunc(message, func(mention string) string {
		line, _ := strconv.Atoi(strings.TrimPrefix(mention, "line "))
		c := f.CauseOfLine(line)
		if c.TemplateLine == 0 {
			return mention
		}
		return fmt.Sprintf("line %d of the template", c.TemplateLine)
	})
}
