package lint

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const commentMarker = "kubeadm-lint:"

var ignoreComment = &rule.Rule{
	ID:       "ignore-comment",
	Severity: finding.Error,
	Summary:  "A comment that switches rules off is malformed or names no known rule.",
	Detail: "`# kubeadm-lint: ignore=RULE,RULE` switches rules off for the node on its line or, on a line of its own, " +
		"for the next node, and for everything below that node. " +
		"`RULE@PATH` narrows that to one field, flag or feature gate. A reason may follow after a space.",
	Bad:  rule.Kubelet + "futureField: 1 # kubeadm-lint: ignore=unknown-feld\n",
	Good: rule.Kubelet + "futureField: 1 # kubeadm-lint: ignore=unknown-field\n",
}

// comments holds a file's ignore comments.
type comments struct {
	faults []commentFault
	// byLine has the innermost comments that cover each line.
	byLine map[int]*scope
}

type commentFault struct {
	pos             yamldoc.Position
	message, remedy string
}

// scope is what the comments at one node switch off.
type scope struct {
	ignored ignoreList
	outer   *scope
}

func readComments(file *input.File) comments {
	if !strings.Contains(file.Source.Text, commentMarker) {
		return comments{}
	}
	found := comments{byLine: map[int]*scope{}}
	outermost := outermostNodes(file)
	waiting := ignoreList{} // from comments on lines of their own
	for i, line := range file.Source.Lines() {
		code, entries, ok := cutComment(line)
		if ok {
			found.read(waiting, entries, file.Source.At(i+1, len([]rune(code))+1))
		}
		if code = strings.TrimSpace(code); code == "" || code[0] == '#' || code == "---" || len(waiting) == 0 {
			continue
		}
		last := i + 1
		if n := outermost[i+1]; n != nil {
			last = n.LastLine()
			if n.Parent.Parent == nil && n.Index == 0 {
				found.cover(i+1, n.Parent.LastLine(), waiting.withPaths())
			}
		}
		found.cover(i+1, last, waiting)
		waiting = ignoreList{}
	}
	return found
}

func (c *comments) read(into ignoreList, entries []string, pos yamldoc.Position) {
	if len(entries) == 0 {
		c.faults = append(c.faults, commentFault{pos, "this comment switches nothing off", "write '# kubeadm-lint: ignore=RULE'"})
	}
	for _, entry := range entries {
		if len(c.faults) > rule.MostReports {
			return
		}
		if err := into.add(entry); err != nil {
			c.faults = append(c.faults, commentFault{pos, err.Error(), "use the ID in brackets at the end of a finding"})
		}
	}
}

func (c *comments) cover(first, last int, ignored ignoreList) {
	inner := &scope{ignored, c.byLine[first]}
	for line := first; line <= last; line++ {
		c.byLine[line] = inner
	}
}

// outermostNodes maps each line to the largest entry or item that begins on it.
func outermostNodes(file *input.File) map[int]*yamldoc.Node {
	nodes := map[int]*yamldoc.Node{}
	for _, root := range file.Roots() {
		for n := range root.All() {
			if n != root && n.KeyPos.Source == file.Source && nodes[n.KeyPos.Line] == nil {
				nodes[n.KeyPos.Line] = n
			}
		}
	}
	return nodes
}

// cutComment splits a line at "# kubeadm-lint: ignore=a,b". entries is empty if the rest has another form.
func cutComment(line string) (code string, entries []string, ok bool) {
	before, after, found := strings.Cut(line, commentMarker)
	code, isComment := strings.CutSuffix(strings.TrimRight(before, " \t"), "#")
	if !found || !isComment || code != "" && strings.TrimRight(code, " \t") == code {
		return line, nil, false
	}
	if list, ok := strings.CutPrefix(strings.TrimSpace(after), "ignore="); ok {
		list, _, _ = strings.Cut(strings.ReplaceAll(list, ", ", ","), " ")
		entries = splitEntries(list)
	}
	return code, entries, true
}

func (c *comments) ignores(report *rule.Report) bool {
	for s := c.byLine[report.Line]; s != nil; s = s.outer {
		if s.ignored.has(report) {
			return true
		}
	}
	return false
}

func (c *comments) check(p *rule.Pass) {
	for _, fault := range c.faults {
		p.ReportAt(ignoreComment, fault.pos, "%s", fault.message).Remedy("%s", fault.remedy)
	}
}
