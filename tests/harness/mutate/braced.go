package mutate

import "strings"

// Braced returns a document in the forms on which the parsers of YAML and JSON disagree, each with its description.
// The document is one line of JSON, in which the whole number 100 and a '/' occur.
func Braced(document string) [][2]string {
	flow := strings.ReplaceAll(document, `"`, "'")
	body := strings.TrimSuffix(document, "}")
	return [][2]string{
		{"JSON", document + "\n"},
		{"a Python dict", flow + "\n"},
		{"a Python dict below a blank line", "\n " + flow + "\n"},
		{"a Python dict below a comment", "# managed\n" + flow + "\n"},
		{"a Python dict below ---", "---\n" + flow + "\n"},
		{"a Python dict after a byte-order mark", "\ufeff" + flow + "\n"},
		{"a trailing comma", body + ",}\n"},
		{"a trailing comment", document + "\n# managed\n"},
		{"a fraction", strings.Replace(document, "100", "100.0", 1) + "\n"},
		{"an escaped slash", strings.ReplaceAll(document, "/", `\/`) + "\n"},
		{"a leading tab", "\t" + document + "\n"},
	}
}
