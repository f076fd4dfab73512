package yamldoc

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// JSONReading is how a document that begins with '{' fares with each parser. Which of them counts depends on its reader.
//
// https://github.com/kubernetes/apimachinery/blob/v0.34.4/pkg/runtime/serializer/recognizer/recognizer.go
type JSONReading struct {
	// NotJSON and NotYAML are set where that parser refuses the text. NotJSON is of the kind Dropped if a whole value came first.
	NotJSON, NotYAML *Problem
}

// ReadAsJSON fills in the document's JSON if it begins with '{'. One that only a JSON parser takes gets its tree now.
func (s *Source) ReadAsJSON(d *Document) {
	// A byte-order mark is no white space to Kubernetes, so it hides the brace.
	if !strings.HasPrefix(strings.TrimLeftFunc(d.Text, unicode.IsSpace), "{") || s.marked && d.FirstLine == 1 {
		return
	}
	if d.Root == nil && d.Problems[len(d.Problems)-1].Kind != Syntax {
		return // it is past a limit
	}
	d.JSON = &JSONReading{NotJSON: s.jsonProblem(d)}
	if d.Root != nil || d.JSON.NotJSON != nil {
		return
	}
	last := len(d.Problems) - 1
	notYAML := d.Problems[last]
	d.JSON.NotYAML, d.Problems = &notYAML, d.Problems[:last]
	scanner := jsonScanner{rest: d.Text, line: 1, column: 1}
	s.build(d, scanner.value(), new(usage))
}

func (s *Source) jsonProblem(d *Document) *Problem {
	fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(d.Text), new(json.RawMessage)))
	if !ok {
		return nil
	}
	// The offset is just past the character that was not expected.
	before := d.Text[:max(fault.Offset-1, 0)]
	pos := s.At(d.FirstLine+CountLines(before), utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:])+1)
	if strings.HasSuffix(fault.Error(), "after top-level value") {
		return &Problem{Kind: Dropped, Pos: pos, Detail: fault.Error()}
	}
	return &Problem{Kind: Syntax, Pos: pos, Detail: fault.Error()}
}

// jsonScanner gives valid JSON the tree that the YAML parser would. That one refuses \/, surrogate pairs and some line breaks.
type jsonScanner struct {
	rest         string
	line, column int
}

func (s *jsonScanner) take(length int) string {
	text := s.rest[:length]
	if breaks := CountLines(text); breaks > 0 {
		s.line, s.column = s.line+breaks, 1
	}
	s.rest, s.column = s.rest[length:], s.column+utf8.RuneCountInString(text[strings.LastIndexAny(text, "\r\n")+1:])
	return text
}

// next passes over white space and punctuation, which valid JSON has in the right places.
func (s *jsonScanner) next() byte {
	s.take(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\r\n,:")))
	return s.rest[0]
}

func (s *jsonScanner) value() *yaml.Node {
	first := s.next()
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: s.line, Column: s.column}
	switch first {
	case '{', '[':
		if n.Kind, n.Style = yaml.SequenceNode, yaml.FlowStyle; first == '{' {
			n.Kind = yaml.MappingNode
		}
		for s.take(1); s.next() != '}' && s.rest[0] != ']'; {
			n.Content = append(n.Content, s.value())
		}
		s.take(1)
	case '"':
		n.Tag, n.Style = "!!str", yaml.DoubleQuotedStyle
		_ = json.Unmarshal([]byte(s.take(QuoteEnd(s.rest))), &n.Value) // the whole text is valid
	default:
		n.Value = s.take(strings.IndexAny(s.rest, ",]} \t\r\n"))
		n.Tag = n.ShortTag()
	}
	return n
}
