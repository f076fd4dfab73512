package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Shorter secrets would garble other words, so they are hidden only beside their names.
const shortestSecret = 6

// Masker hides the secrets of one file.
type Masker struct{ known *strings.Replacer }

// NewMasker learns secrets from a file's trees, and from its text for the parts that have none.
func NewMasker(source *yamldoc.Source, roots ...*yamldoc.Node) *Masker {
	var secrets []string
	for _, root := range roots {
		for n := range root.All() {
			if n.IsScalar() && n.Kind != yamldoc.Bool && Holds(n) {
				secrets = append(append(secrets, n.Text), strings.Fields(n.Text)...)
			}
		}
	}
	for _, line := range source.Lines() {
		for _, span := range namedValues(line) {
			value := strings.Trim(line[span[0]:span[1]], `"' `)
			first, _, _ := strings.Cut(value, " ")
			secrets = append(secrets, value, first)
		}
	}
	secrets = slices.DeleteFunc(secrets, func(s string) bool { return len(s) < shortestSecret })
	// The replacer tries them in order, and a secret may begin with another.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	var pairs []string
	for _, s := range slices.Compact(secrets) {
		pairs = append(pairs, s, Hidden)
	}
	return &Masker{strings.NewReplacer(pairs...)}
}

// Text masks a message.
func (m *Masker) Text(text string) string { return MaskShapes(m.known.Replace(text)) }

// Line masks a line of the file.
func (m *Masker) Line(line string) string {
	var out strings.Builder
	done := 0
	for _, span := range namedValues(line) {
		out.WriteString(line[done:span[0]] + Hidden)
		done = span[1]
	}
	return m.Text(out.String() + line[done:])
}

var (
	nameBeforeValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([[:alpha:]][\w-]{3,40})["']?(\s*[:=]+\s*|\s+)`) })
	leadingValue    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^("[^"]*"?|'[^']*'?|[^\s{\[#][^\s,}]*( [^\s,}#]+)*)`) })
	leadingKey      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\s-]*[\w.-]+:`) })
	longWord        = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s"',:\[\]{}]{8,}`) })
)

// namedValues finds the values that follow a secret's name on a line, however broken the line is.
func namedValues(line string) [][2]int {
	var spans [][2]int
	done := 0
	for _, match := range nameBeforeValue().FindAllStringSubmatchIndex(line, -1) {
		if match[0] < done || !IsName(line[match[2]:match[3]]) {
			continue
		}
		// Without a colon this is a key only at the start of a line. Elsewhere it is prose.
		if strings.TrimSpace(line[match[4]:match[5]]) == "" && strings.Trim(line[:match[0]], " \t-") != "" {
			continue
		}
		if value := leadingValue().FindString(line[match[1]:]); value != "" && value != "true" && value != "false" {
			done = match[1] + len(value)
			spans = append(spans, [2]int{match[1], done})
		}
	}
	return spans
}

// Obscure hides every long word after a line's key. It is for lines whose meaning is unknown, where any word may be a secret.
func Obscure(line string) string {
	key := leadingKey().FindString(line)
	return key + longWord().ReplaceAllString(line[len(key):], Hidden)
}
