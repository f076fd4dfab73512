package lint

import (
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

const (
	longestExcerpt = 160
	// A longer line gets no excerpt, since masking it for each of its findings would take quadratic time.
	longestExcerptedLine = 4096
)

// excerpt masks a finding's line, and then cuts a long one down to the part around the column.
func excerpt(masker *secret.Masker, f *finding.Finding, opaque bool) finding.Excerpt {
	line, offset := masker.Line(f.Line, f.Column)
	before := line[:offset]
	if opaque {
		line, before = secret.Obscure(line), secret.Obscure(before)
	}
	runes := []rune(finding.Printable(line))
	at := min(utf8.RuneCountInString(finding.Printable(before)), len(runes))
	start := max(0, min(at-longestExcerpt/4, len(runes)-longestExcerpt))
	end := min(start+longestExcerpt, len(runes))
	text := string(runes[start:end])
	if start > 0 {
		text, at = "..."+text, at+len("...")
	}
	if end < len(runes) {
		text += "..."
	}
	return finding.Excerpt{Text: text, Offset: at - start}
}
