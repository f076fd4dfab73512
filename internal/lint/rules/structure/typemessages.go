package structure

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func describe(t catalog.Type) string {
	switch t {
	case catalog.String, catalog.Token:
		return "text"
	case catalog.Bool:
		return "true or false"
	case catalog.Duration, catalog.DurationOrInt:
		return "a duration"
	case catalog.IntOrString:
		return "a whole number or text"
	case catalog.Quantity:
		return "a quantity"
	case catalog.Time:
		return "a time"
	case catalog.Bytes:
		return "base64 text"
	}
	switch {
	case t.IsInteger():
		return "a whole number"
	case t.IsFloat():
		return "a number"
	case t.IsList():
		return "a list"
	}
	return "a mapping"
}

func found(n *yamldoc.Node) string {
	what := map[yamldoc.Kind]string{yamldoc.Bool: "boolean", yamldoc.Int: "number", yamldoc.Float: "number", yamldoc.String: "text"}[n.Kind]
	switch shown := words.Show(n); {
	case what == "":
		return shown
	case shown == words.HiddenValue && n.Kind == yamldoc.String:
		return "other text"
	case shown == words.HiddenValue:
		return "a " + what
	default:
		return "the " + what + " " + shown
	}
}

func remedyType(report *rule.Report, n *yamldoc.Node, t catalog.Type) {
	isArgs := strings.HasSuffix(n.Name, "xtraArgs")
	switch literal, isLiteral := unquoted(n, t); {
	case n.Str() == "None":
		report.Remedy(noneRemedy)
	case isLiteral:
		if report.Remedy("write it without quotes").Fix(finding.SetLiteral, literal); n.Style == yamldoc.Plain {
			report.Remedy("write %s", literal)
		}
	case n.Name == "kubernetesVersion" && n.Kind == yamldoc.Float:
		report.Remedy("write a full version, such as v%s.0", n.Text)
	case (t == catalog.String || t == catalog.Token) && n.IsScalar():
		report.Remedy("put it in quotes").Fix(finding.SetString, n.Text)
	case t == catalog.String && n.Kind == yamldoc.List:
		report.Remedy("write one value; where several are allowed, join them with commas, and quote a value that begins with '['")
	case t == catalog.String:
		report.Remedy("check the indentation below it, and quote a value that holds ': ', ends in ':' or begins with '{'")
	case t == catalog.Duration || t == catalog.DurationOrInt:
		report.Remedy("write a number with a unit, such as 90s, 5m or 24h; there is no unit for days")
	case t == catalog.Quantity:
		report.Remedy("%s", expect.QuantityRemedy(n.Str()))
	case t == catalog.Time:
		report.Remedy("write it as 2030-01-31T12:00:00Z")
	case t.IsInteger():
		low, high := integerRange(t)
		report.Remedy("write a whole number from %d to %d", low, high)
	case isArgs && t.IsList():
		report.Remedy("from v1beta4, arguments are a list of '- name: flag' with 'value: text'")
		if n.Kind == yamldoc.Map {
			report.Fix(finding.ListArgs, "")
		}
	case isArgs:
		report.Remedy("in v1beta3, arguments are 'flag: text' entries; the list form needs v1beta4")
	case t.IsList() && n.Kind == yamldoc.Bool:
		report.Remedy("write a list, or leave the field out")
	case t.IsList() && strings.Contains(n.Str(), ","):
		report.Remedy("write each comma-separated part as an item of its own, beginning with '- '")
	case t.IsList():
		report.Remedy("begin each item with '- '")
	case t.IsStruct() && n.Parent != nil && strings.HasSuffix(n.Parent.Name, "xtraArgs"):
		report.Remedy("write each argument as '- name: flag', with 'value: text' on the next line")
	case t.IsStruct() && n.Parent != nil && strings.HasSuffix(n.Parent.Name, "aints"):
		report.Remedy("write each taint as '- key: name', with 'value:' and 'effect:' on the next lines")
	case (t.IsStruct() || t.IsMap()) && n.Kind == yamldoc.Bool:
		report.Remedy("write its settings below it, or {} for none, or leave the field out")
	case t.IsStruct() || t.IsMap():
		report.Remedy("write 'key: value' entries, with a space after each colon and no '- ' before them")
	default:
		report.Remedy("write %s", describe(t))
	}
}

// unquoted returns the boolean or number that a string was meant to be.
func unquoted(n *yamldoc.Node, t catalog.Type) (string, bool) {
	text := strings.ToLower(n.Str())
	if t == catalog.Bool {
		meant := expect.MeantBool(text)
		return meant, meant != ""
	}
	// A leading zero would turn the number into an octal one.
	number, err := strconv.ParseFloat(text, 64)
	plain := err == nil && strconv.FormatFloat(number, 'f', -1, 64) == text
	return text, plain && (t.IsInteger() || t.IsFloat()) && fits(n.Instead(yamldoc.Float, text), t)
}
