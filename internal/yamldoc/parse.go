package yamldoc

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v3"
)

// parse reads the first document of text. Kubernetes parses with yaml v2, which keeps no positions.
// v3 has the same grammar and does, and a fuzz test holds the two together.
func (s *Source) parse(text string, firstLine int, used *usage) *Document {
	document := &Document{Text: text, FirstLine: firstLine}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var top yaml.Node
	err := decoder.Decode(&top)
	if (err == nil || errors.Is(err, io.EOF)) && strings.Contains(text, "\t") {
		// v3 passes over a tab before a comment, where v2 stops.
		err = cmp.Or(syntaxErrorOfV2(text), err)
	}
	switch {
	case errors.Is(err, io.EOF):
		start := s.At(firstLine, 1)
		document.Root = &Node{Kind: Null, Pos: start, KeyPos: start}
		return document
	case err != nil:
		document.Problems = []Problem{s.syntaxProblem(document, err)}
		return document
	}

	if s.build(document, top.Content[0], used); document.Root != nil && hasMore(decoder) {
		document.Problems = append(document.Problems, Problem{Kind: Dropped, Pos: s.startOfRest(document)})
	}
	return document
}

// build gives the document its tree, unless that would pass a limit.
func (s *Source) build(document *Document, top *yaml.Node, used *usage) {
	b := builder{source: s, lineOffset: document.FirstLine - 1, bareTags: s.bareTags(document)}
	if kind, at := used.exceeds(top, 0, false); at != nil {
		document.Problems = append(document.Problems, Problem{Kind: kind, Pos: b.position(at)})
		return
	}
	document.Root = b.node(top, nil)
	document.Problems = append(document.Problems, b.problems...)
}

func syntaxErrorOfV2(text string) error { return yamlv2.Unmarshal([]byte(text), new(undecoded)) }

// undecoded makes v2 stop after parsing.
type undecoded struct{}

func (*undecoded) UnmarshalYAML(func(any) error) error { return nil }

func (s *Source) bareTags(document *Document) map[Position]bool {
	if !strings.Contains(document.Text, "!") {
		return nil
	}
	places := map[Position]bool{}
	for number := range CountLines(document.Text) + 1 {
		for i, r := range []rune(s.Line(document.FirstLine + number)) {
			if r == '!' && len(places) < MaxValues {
				places[s.At(document.FirstLine+number, i+1)] = true
			}
		}
	}
	return places
}

func hasMore(decoder *yaml.Decoder) bool {
	for {
		var next yaml.Node
		if err := decoder.Decode(&next); err != nil {
			return !errors.Is(err, io.EOF)
		}
		if content := next.Content[0]; content.Kind != yaml.ScalarNode || content.Value != "" {
			return true
		}
	}
}

// startOfRest finds where the first document ends: at a marker, or at a line indented less than its top.
func (s *Source) startOfRest(document *Document) Position {
	last, end := document.Root.LastLine(), document.FirstLine+CountLines(document.Text)
	for number := last + 1; number <= end; number++ {
		line := s.Line(number)
		start, content := s.startOfLine(number), strings.TrimSpace(line)
		outside := content != "" && content[0] != '#' && start.Column <= document.Root.Pos.Column && content != "}"
		if outside || strings.HasPrefix(line, "...") || strings.HasPrefix(line, "---") {
			return start
		}
	}
	return s.startOfLine(last)
}

// For these reasons both parsers count lines from 0.
var reasonsFromZero = []string{
	"did not find expected key", "did not find expected '-' indicator", "did not find expected node content",
	"did not find expected ',' or ']'", "did not find expected ',' or '}'", "did not find expected <document start>",
	"found incompatible YAML document", "found undefined tag handle",
}

// For these reasons the fault lies where the construct began, which v3 reports. For the rest it lies where v2 stops.
var reasonsAtOpening = []string{
	"found unexpected end of stream", "found unexpected document indicator", "could not find expected ':'",
	"did not find expected ',' or ']'", "did not find expected ',' or '}'",
}

func (s *Source) syntaxProblem(document *Document, err error) Problem {
	line, reason := splitError(err)
	if strings.HasPrefix(reason, "exceeded max depth") {
		return Problem{Kind: TooDeep, Pos: s.startOfLine(document.FirstLine + max(line, 1) - 1)}
	}
	if !slices.Contains(reasonsAtOpening, reason) {
		if again := syntaxErrorOfV2(document.Text); again != nil {
			if stop, same := splitError(again); same == reason {
				line = stop
			}
		}
	}
	if slices.Contains(reasonsFromZero, reason) {
		line++
	}
	if anchor, ok := strings.CutPrefix(reason, "unknown anchor '"); ok {
		anchor, _, _ = strings.Cut(anchor, "'")
		before, _, _ := strings.Cut(document.Text, "*"+anchor)
		line, reason = CountLines(before)+1, "unknown anchor"
	}
	lines := CountLines(strings.TrimRight(document.Text, "\r\n")) + 1
	return Problem{Kind: Syntax, Pos: s.startOfLine(document.FirstLine + min(max(line, 1), lines) - 1), Detail: reason}
}

// splitError takes "yaml: line 3: reason" apart. The parsers give their errors in no other form.
func splitError(err error) (line int, reason string) {
	reason = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(reason, "line "); ok {
		var number string
		number, reason, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	return line, reason
}
