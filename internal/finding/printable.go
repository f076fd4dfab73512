package finding

import (
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out line breaks, escape codes and other invisible characters, so that text from a file stays text.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return out.String()
}
