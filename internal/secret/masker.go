package secret

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Masker hides the secrets of one file.
type Masker struct {
	// certain is hidden wherever it stands. possible is what stands where secrets are put: most of it is harmless,
	// such as a proxy's name, so it is hidden only as a whole word.
	certain, possible known

	source *yamldoc.Source
	lines  []line
}

// NewMasker learns secrets from a file's trees, and from its text for the parts that have none.
func NewMasker(source *yamldoc.Source, roots ...*yamldoc.Node) *Masker {
	m := &Masker{source: source, lines: make([]line, len(source.Lines())+1), certain: encryptionKeys(source.Text)}
	var shown []string
	for _, root := range roots {
		m.learn(root, public, &shown)
	}
	m.learnLines()
	if len(m.possible) > 0 {
		// A value that the file also has at a public place, such as the node's address, is no secret.
		shown := newKnown(shown)
		m.possible = slices.DeleteFunc(m.possible, func(value string) bool {
			_, isShown := slices.BinarySearch(shown, value)
			return isShown
		})
	}
	m.certain, m.possible = newKnown(m.certain), newKnown(m.possible)
	return m
}

func (m *Masker) learn(n *yamldoc.Node, at place, shown *[]string) {
	hidden := n.IsScalar() && n.Kind != yamldoc.Bool && at.hides(n)
	m.note(n, hidden)
	switch {
	case hidden && (at == named || at == tokens):
		m.certain = appendSpellings(m.certain, n.Text)
	case hidden:
		m.learnPossible(n.Text)
	case n.IsScalar() && !n.Shared:
		*shown = append(*shown, n.Text)
	}
	m.learnAddresses(n.Text)
	m.learnAddresses(n.Name)
	for _, child := range n.Children {
		for ; child != nil; child = child.Overrides {
			m.learn(child, at.of(child), shown)
		}
	}
}

func (m *Masker) learnPossible(value string) {
	if name, rest, ok := strings.Cut(value, "="); ok && (strings.HasPrefix(name, "-") || isVariable(name)) {
		value = rest
	}
	if !strings.HasPrefix(value, "--") {
		m.possible = appendSpellings(m.possible, value)
	}
}

// learnAddresses keeps the user part of an address, since a rule may quote a piece in which it has lost its shape.
func (m *Masker) learnAddresses(value string) {
	ends := " \t\n"
	if before, _, isURL := strings.Cut(value, "://"); isURL && !strings.Contains(before, " ") {
		ends = "\n" // a password may hold a space
	}
	for _, part := range userParts(value, ends) {
		user := value[part.start:part.end]
		if _, password, ok := strings.Cut(user, ":"); ok {
			m.certain = append(m.certain, user, password)
		} else {
			m.possible = append(m.possible, user)
		}
	}
}

// appendSpellings adds a secret as it is, as messages spell it, and word by word.
func appendSpellings(secrets []string, secret string) []string {
	const mostWords = 1000
	secrets = append(secrets, secret, finding.Printable(secret))
	count := 0
	for word := range strings.FieldsSeq(secret) {
		// A plain word of a longer text would garble the messages that use it too.
		if count++; count <= mostWords && len(word) < len(secret) && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" {
			secrets = append(secrets, word)
		}
	}
	return secrets
}

// Text masks a message.
func (m *Masker) Text(text string) string {
	return MaskShapes(m.possible.mask(m.certain.mask(text, false), true))
}
