package secret

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// line is what a masker knows of one line of its file.
type line struct {
	// secrets is the hidden values that begin on the line.
	secrets []*yamldoc.Node
	// hasNode is false for a comment, the rest of a long value, and all of a document that cannot be parsed.
	hasNode bool
	// hiddenFrom is one more than the offset from which a line with no node is hidden, or 0.
	hiddenFrom int
}

func (m *Masker) note(n *yamldoc.Node, hidden bool) {
	if n.Pos.Source != m.source || n.Pos.Line >= len(m.lines) {
		return
	}
	m.lines[n.KeyPos.Line].hasNode, m.lines[n.Pos.Line].hasNode = true, true
	if hidden {
		m.lines[n.Pos.Line].secrets = append(m.lines[n.Pos.Line].secrets, n)
	}
}

// learnLines goes by keys and indentation, for the lines about which the trees say nothing.
func (m *Masker) learnLines() {
	var (
		open *yamldoc.Node // a hidden value that may go on below
		// below is the indentation of a key whose values are hidden, or -1.
		below        = -1
		afterItsName bool
		unit         unitLines
	)
	for i, text := range m.source.Lines() {
		m.learnNamedValues(text, m.lines[i+1].hasNode)
		l, content := &m.lines[i+1], strings.TrimLeft(text, " \t#-")
		indent, lead := len(text)-len(content), strings.TrimLeft(text, " \t")
		isComment := strings.HasPrefix(lead, "#")
		assigned := assignedValue(text, unit.isSetting(text))
		key, value, hasKey := strings.Cut(content, ":")
		key, value = strings.Trim(key, `"'`), strings.TrimSpace(value)
		hasKey = hasKey && !strings.Contains(key, " ")
		if strings.Trim(content, "]}, ") == "" {
			continue
		} else if indent <= below && !isComment {
			below = -1
		}
		opens := hasKey && (isVariables(key) || key == "args" && strings.Contains(m.source.Text[:min(len(m.source.Text), 4096)], "providers"))
		switch {
		case l.hasNode:
			open = nil
			if len(l.secrets) > 0 {
				open = l.secrets[len(l.secrets)-1]
			}
		case open != nil && (!isComment || open.Style == yamldoc.Block && len(text)-len(lead) >= open.KeyPos.Column):
			l.hiddenFrom = len(text) - len(lead) + 1
		case assigned != "":
			l.hiddenFrom, m.possible = len(text)-len(assigned)+1, append(m.possible, strings.Trim(assigned, `"' `))
		case hasKey && value != "" && key != "name" && (below >= 0 || opens || afterItsName):
			l.hiddenFrom = strings.LastIndex(text, value) + 1
		case !hasKey && below >= 0 && (!isComment || strings.Contains(text[:indent], "-")):
			l.hiddenFrom = indent + 1
		}
		if opens && below < 0 {
			below = indent
		}
		afterItsName = hasKey && key == "name" && (isVariable(value) || IsName(value))
	}
}

func (m *Masker) learnNamedValues(text string, hasNode bool) {
	// Most lines are a plain 'key: value', of which the tree has told everything.
	if key, value, isPlain := strings.Cut(text, ": "); hasNode && isPlain && !strings.ContainsAny(value, ":=#") && !strings.ContainsAny(key, ":=#") {
		return
	}
	for _, value := range namedValues(text, IsName) {
		secret := strings.Trim(text[value.start:value.end], `"' `)
		first, _, _ := strings.Cut(secret, " ")
		m.certain = append(m.certain, secret, first)
	}
}

// Line returns a line of the file with its secrets hidden, and the offset in it that stands for a column.
func (m *Masker) Line(number, column int) (masked string, offset int) {
	text := m.source.Line(number)
	if text == "" {
		return "", 0
	}
	isName := IsName
	if !m.lines[number].hasNode && strings.ContainsAny(text, "{[") {
		// Within one line, indentation does not tell a variable's value from an argument's.
		isName = func(name string) bool { return name == "value" || name == "args" || IsName(name) }
	}
	spans := append(namedValues(text, isName), placedValues(text, m.lines[number].secrets)...)
	if from := m.lines[number].hiddenFrom; from > 0 {
		spans = append(spans, span{from - 1, len(text)})
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	masked = m.Text(hideSpans(text, spans))
	before := m.Text(hideSpans(text[:skipRunes(text, column-1)], spans))
	return masked, sharedLength(before, masked)
}

func skipRunes(text string, count int) (offset int) {
	for ; count > 0 && offset < len(text); count-- {
		_, size := utf8.DecodeRuneInString(text[offset:])
		offset += size
	}
	return offset
}

// placedValues finds the nodes on their line.
func placedValues(text string, nodes []*yamldoc.Node) (spans []span) {
	offset, column := 0, 1
	for _, n := range slices.SortedFunc(slices.Values(nodes), func(a, b *yamldoc.Node) int { return a.Pos.Column - b.Pos.Column }) {
		offset, column = offset+skipRunes(text[offset:], n.Pos.Column-column), n.Pos.Column
		rest := text[offset:]
		for rest != "" && (rest[0] == '&' || rest[0] == '!') {
			_, rest, _ = strings.Cut(rest, " ")
			rest = strings.TrimLeft(rest, " ")
		}
		start := len(text) - len(rest)
		switch {
		case rest == "" || n.Text == "" || rest[0] == '*' || n.Style == yamldoc.Block:
		case rest[0] == '"' || rest[0] == '\'':
			spans = append(spans, span{start, start + yamldoc.QuoteEnd(rest)})
		default:
			spans = append(spans, span{start, start + min(len(n.Text), len(rest))})
		}
	}
	return spans
}
