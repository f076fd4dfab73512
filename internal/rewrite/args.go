package rewrite

import (
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// listArgs turns a mapping of arguments into a list of names and values, in the order of the text.
func (d *draft) listArgs(args *yamldoc.Node) {
	// An alias follows its anchor, which gets the same edit.
	if !d.isAlias(args) {
		d.listEntries(args)
	}
	d.expect(func() {
		entries := args.Children
		args.Kind, args.Children = yamldoc.List, nil
		for _, entry := range entries {
			item := args.Add("", yamldoc.Map, "")
			item.Add("name", yamldoc.String, entry.Name)
			entry.Name, item.Children = "value", append(item.Children, entry)
		}
	})
}

func (d *draft) listEntries(args *yamldoc.Node) {
	flow := args.Style == yamldoc.Flow
	done := d.head(args).content
	if flow {
		d.replace(done, done+1, "[")
		d.replace(d.end(args)-1, d.end(args), "]")
		done++
	}
	var merged []*yamldoc.Node
	for _, entry := range args.Children {
		if d.isMerged(entry) {
			merged = append(merged, entry)
			continue
		}
		d.writeOutMerge(done, merged, flow)
		if flow {
			d.listFlowEntry(entry)
		} else {
			d.listBlockEntry(entry)
		}
		done, merged = d.end(entry), nil
	}
	d.writeOutMerge(done, merged, flow)
}

func (d *draft) listBlockEntry(entry *yamldoc.Node) {
	k, end := d.key(entry), d.end(entry)
	name := "- name: " + d.nameOf(entry)
	// A comment that switches rules off covers what begins on its line, so it has to stay with the whole argument.
	if comment := d.commentAfter(end); d.lineIndex(end) == d.lineIndex(k.start) && strings.Contains(comment, "kubeadm-lint:") {
		name += " " + comment
		d.replace(end, d.lineEnd(end), "")
	}
	d.replace(k.start, k.colon, name+d.newline(k.start)+indentation(entry.KeyPos.Column+1)+"value")
	for index := d.lineIndex(k.start) + 1; index <= d.lineIndex(end); index++ {
		if d.lines[index] != "" {
			d.insert(d.starts[index], "  ")
		}
	}
}

func (d *draft) listFlowEntry(entry *yamldoc.Node) {
	k := d.key(entry)
	form := "{name: %s, value"
	if d.at(k.start) == '"' {
		form = `{"name": %s, "value"`
	}
	d.replace(k.start, k.colon, fmt.Sprintf(form, d.nameOf(entry)))
	// Without a space, only a quoted key ends at its colon.
	if d.at(k.start) == '\'' && !isSpace(d.at(k.colon+1)) {
		d.insert(k.colon+1, " ")
	}
	d.insert(d.end(entry), "}")
}

// nameOf writes a key as a value. A key may be a number or a boolean, which a name may not.
func (d *draft) nameOf(entry *yamldoc.Node) string {
	if k := d.key(entry); k.quoted {
		return d.all[k.start:k.end]
	}
	return spell(entry.Name, 0, inFlow(entry))
}

// writeOutMerge replaces the << that follows an offset with the entries that it brought in, since lists cannot be merged.
func (d *draft) writeOutMerge(after int, merged []*yamldoc.Node, flow bool) {
	if len(merged) == 0 {
		return
	}
	start := d.nextToken(after)
	if d.at(start) == ',' {
		start = d.nextToken(start + 1)
	}
	end, ok := d.mergeEnd(start)
	if !ok {
		return
	}
	separator := d.newline(start) + indentation(start-d.lineStart(start))
	form := "- name: %s" + separator + "  value: %s"
	if flow {
		form, separator = "{name: %s, value: %s}", ", "
	}
	items := make([]string, len(merged))
	for i, entry := range merged {
		items[i] = fmt.Sprintf(form, spell(entry.Name, 0, flow), oneLine(entry))
	}
	d.replace(start, end, strings.Join(items, separator))
}

// spelledTwice finds a flag that a mapping has under two spellings, such as a_b and a-b.
// The last one wins, and kubeadm sorts a mapping but keeps the order of a list.
func spelledTwice(args *yamldoc.Node) (*yamldoc.Node, bool) {
	earlier := map[string]string{}
	for _, arg := range model.ArgsOf(args) {
		if earlier[arg.Flag()] > arg.Name {
			return arg.Entry, true
		}
		earlier[arg.Flag()] = arg.Name
	}
	return nil, false
}
