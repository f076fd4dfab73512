package lint

import (
	"slices"
	"strings"
	"unicode"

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
		"for the next node, and for everything below that node. A reason may follow after a space.",
	Bad:  rule.Kubelet + "futureField: 1 # kubeadm-lint: ignore=unknown-feld\n",
	Good: rule.Kubelet + "futureField: 1 # kubeadm-lint: ignore=unknown-field\n",
}

// comments holds a file's ignore comments.
type comments struct {
	all []comment
	// byLine lists the rules that are off at each line.
	byLine map[int][]string
}

type comment struct {
	pos yamldoc.Position
	ids []string
}

func readComments(file *input.File) comments {
	if !strings.Contains(file.Source.Text, commentMarker) {
		return comments{}
	}
	found := comments{byLine: map[int][]string{}}
	outermost := outermostNodes(file)
	var waiting []string // from comments on lines of their own
	for i, line := range file.Source.Lines() {
		code, ids, ok := cutComment(line)
		if ok {
			found.all = append(found.all, comment{yamldoc.Position{Line: i + 1, Column: len([]rune(code)) + 1}, ids})
			for _, id := range ids {
				// Only real rules count, so that the list stays short however many comments there are.
				if isRule(id) && !slices.Contains(waiting, id) {
					waiting = append(waiting, id)
				}
			}
		}
		if code = strings.TrimSpace(code); code == "" || code[0] == '#' || len(waiting) == 0 {
			continue
		}
		last := i + 1
		if n := outermost[i+1]; n != nil {
			last = n.LastLine()
		}
		for number := i + 1; number <= last; number++ {
			found.byLine[number] = append(found.byLine[number], waiting...)
		}
		waiting = nil
	}
	return found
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

// cutComment splits a line at "# kubeadm-lint: ignore=a,b". ids is empty if the rest has another form.
func cutComment(line string) (code string, ids []string, ok bool) {
	before, after, found := strings.Cut(line, commentMarker)
	code, isComment := strings.CutSuffix(strings.TrimRight(before, " \t"), "#")
	if !found || !isComment || code != "" && strings.TrimRight(code, " \t") == code {
		return line, nil, false
	}
	if list, ok := strings.CutPrefix(strings.TrimSpace(after), "ignore="); ok {
		list, _, _ = strings.Cut(strings.ReplaceAll(list, ", ", ","), " ")
		ids = splitIDs(list)
	}
	return code, ids, true
}

func splitIDs(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (c comments) ignores(id string, line int) bool { return slices.Contains(c.byLine[line], id) }

func (c comments) check(p *rule.Pass) {
	for _, comment := range c.all {
		if len(comment.ids) == 0 {
			p.ReportAt(ignoreComment, comment.pos, "this comment switches nothing off").Remedy("write '# kubeadm-lint: ignore=RULE'")
		}
		for _, id := range comment.ids {
			if !isRule(id) {
				_, err := Find(id)
				p.ReportAt(ignoreComment, comment.pos, "%v", err).Remedy("use the ID in brackets at the end of a finding")
			}
		}
	}
}
