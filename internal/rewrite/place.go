package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// vacancy is a place for a new entry: the deepest mapping on its path that exists, and the keys that are missing below it.
type vacancy struct {
	mapping *yamldoc.Node
	keys    []string
}

// findVacancy fails where the path is taken, or leads through something other than a mapping.
func findVacancy(root *yamldoc.Node, path string) (vacancy, bool) {
	v := vacancy{root, strings.Split(path, ".")}
	for len(v.keys) > 0 && v.mapping.Get(v.keys[0]).Kind != yamldoc.Absent {
		v = vacancy{v.mapping.Get(v.keys[0]), v.keys[1:]}
	}
	return v, len(v.keys) > 0 && (v.mapping.Kind == yamldoc.Map || v.mapping.Kind == yamldoc.Null)
}

// writing is an entry apart from its key and indentation.
type writing struct {
	commentsAbove []string
	// lines begins with what follows the colon. The others are indented as if the key were not.
	lines []string
}

// add writes a value into a vacancy.
func (d *draft) add(v vacancy, value *yamldoc.Node) {
	written := oneLine(value)
	if value.Kind == yamldoc.String && v.mapping.Style != yamldoc.Flow {
		written = spell(value.Text, 0, false)
	}
	d.fill(v, value, writing{lines: []string{" " + written}})
}

// move takes an entry to a vacancy. In block style its text and comments go with it.
func (d *draft) move(entry *yamldoc.Node, to vacancy) {
	k := d.key(entry)
	if inFlow(entry) || to.mapping.Style == yamldoc.Flow || d.isAlias(entry) || !d.beginsLine(k.start) || d.at(k.colon) != ':' {
		d.remove(entry)
		d.add(to, entry)
		return
	}
	indent := d.all[d.lineStart(k.start):k.start]
	first, last := d.lineIndex(k.start), d.lineIndex(d.end(entry))
	w := writing{lines: []string{d.all[k.colon+1 : d.lineEnd(k.colon)]}}
	for index := first + 1; index <= last; index++ {
		w.lines = append(w.lines, strings.TrimPrefix(d.lines[index], indent))
	}
	for first > 0 && strings.HasPrefix(d.lines[first-1], indent+"#") {
		first--
		w.commentsAbove = append(w.commentsAbove, strings.TrimPrefix(d.lines[first], indent))
	}
	slices.Reverse(w.commentsAbove)
	d.clear(d.starts[first], d.endOfLine(last), nil)
	d.forget(entry)
	d.fill(to, entry, w)
}

func (d *draft) fill(v vacancy, value *yamldoc.Node, w writing) {
	if v.mapping.Style == yamldoc.Flow {
		d.fillFlow(v, strings.TrimSpace(w.lines[0]))
	} else {
		d.fillBlock(v, w)
	}
	kind, text, children := value.Kind, value.Text, value.Children
	d.expect(func() {
		n := v.mapping
		for _, name := range v.keys {
			n.Kind = yamldoc.Map
			n = n.Add(name, kind, text)
		}
		n.Children = children
	})
}

func (d *draft) fillBlock(v vacancy, w writing) {
	step, end := indentStep(v.mapping.Root()), d.end(v.mapping)
	content := d.head(v.mapping).content
	width := content - d.lineStart(content)
	if v.mapping.Kind == yamldoc.Null {
		width = v.mapping.KeyPos.Column - 1 + step
		if v.mapping.Text != "" {
			d.replace(d.blanksBefore(content), end, "")
		}
	}
	var lines []string
	for _, name := range v.keys[:len(v.keys)-1] {
		lines, width = append(lines, indentation(width)+name+":"), width+step
	}
	for _, line := range slices.Concat(w.commentsAbove, []string{v.keys[len(v.keys)-1] + ":" + w.lines[0]}, w.lines[1:]) {
		if line != "" {
			line = indentation(width) + line
		}
		lines = append(lines, line)
	}
	d.insert(d.lineEnd(end), d.newline(end)+strings.Join(lines, d.newline(end)))
}

// fillFlow writes JSON, since the file may be that.
func (d *draft) fillFlow(v vacancy, value string) {
	entry := strconv.Quote(v.keys[len(v.keys)-1]) + ": " + value
	for _, name := range slices.Backward(v.keys[:len(v.keys)-1]) {
		entry = strconv.Quote(name) + ": {" + entry + "}"
	}
	if len(v.mapping.Children) == 0 {
		d.insert(d.head(v.mapping).content+len("{"), entry)
		return
	}
	last := v.mapping.Children[len(v.mapping.Children)-1]
	separator := ", "
	if start := d.start(last); d.beginsLine(start) {
		separator = "," + d.newline(start) + d.all[d.lineStart(start):start]
	}
	d.insert(d.end(last), separator+entry)
}

// indentStep returns how far a document indents a mapping below its key.
func indentStep(root *yamldoc.Node) int {
	for _, entry := range root.Children {
		if entry.Kind == yamldoc.Map && entry.Style != yamldoc.Flow && len(entry.Children) > 0 {
			return max(entry.Children[0].KeyPos.Column-entry.KeyPos.Column, 1)
		}
	}
	return 2
}
