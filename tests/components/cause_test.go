package components

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// otherWords holds what the programs say where they name neither a setting nor its value, by a word of our finding.
var otherWords = map[string]string{"not above zero": "non-positive interval", "Unix socket": "unix socket"}

// sameCause reports whether a refusal is about the fault of a finding: it names the setting, or shows the value.
// Without this, a program that ends for a reason of its own would confirm any error.
func sameCause(f finding.Finding, refusal string) bool {
	clues := strings.FieldsFunc(f.Path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
	for i, part := range strings.Split(f.Message, "'") {
		if i%2 == 1 {
			clues = append(clues, part)
		}
	}
	// An argument's path has only its number, and its value may be the only word that both show.
	clues = append(clues, f.Subject, strings.Fields(f.Message)[0])
	ours, theirs := squeeze(f.Path+f.Message+f.Excerpt.Text), squeeze(refusal)
	for word, phrase := range otherWords {
		if strings.Contains(ours, squeeze(word)) {
			clues = append(clues, phrase)
		}
	}
	return slices.ContainsFunc(clues, func(clue string) bool {
		const shortest = 3
		return len(squeeze(clue)) >= shortest && clue != "name" && clue != "value" && strings.Contains(theirs, squeeze(clue))
	})
}

// squeeze makes a field, its flag and its name in prose one word.
func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

func TestARefusalForAnotherReasonConfirmsNothing(t *testing.T) {
	ours := finding.Finding{Path: "maxPods", Message: "-1 is out of range"}
	for refusal, want := range map[string]bool{
		"invalid configuration: maxPods (--max-pods) -1 must not be a negative number": true,
		"invalid configuration: podsPerCore -1 must not be a negative number":          false,
		"panic: runtime error: index out of range":                                     false,
	} {
		if sameCause(ours, refusal) != want {
			t.Errorf("%s: want %t", refusal, want)
		}
	}
}
