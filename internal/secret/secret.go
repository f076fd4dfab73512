// Package secret keeps tokens, keys and passwords out of everything that is shown.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Hidden stands in for a secret.
const Hidden = "***"

// A name holds a secret if it ends in one of these words, or is a slip away from one.
var secretWords = []string{
	"token", "tlsbootstraptoken", "certificatekey", "certkey", "secret", "secretkey", "secretaccesskey", "password", "passwd",
	"passphrase", "keydata", "privatekey", "apikey", "accesskey", "encryptionkey", "credential",
	"urlheader", "authheader",
}

// IsName reports whether a field, flag or variable of this name holds a secret, even when it is misspelt.
func IsName(name string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	return slices.ContainsFunc(secretWords, func(word string) bool {
		slips := min(2, len(word)/3)
		if strings.HasSuffix(letters, word) || strings.HasSuffix(letters, word+"s") {
			return true
		}
		if len(letters) < len(word)-slips || len(letters) > len(word)+slips {
			return false
		}
		return levenshtein.ComputeDistance(letters, word) <= slips || sortedLetters(letters) == sortedLetters(word)
	})
}

func sortedLetters(word string) string {
	letters := []rune(word)
	slices.Sort(letters)
	return string(letters)
}

// Holds reports whether a node is the value of a secret field, flag or variable.
func Holds(n *yamldoc.Node) bool {
	for ; n.Parent != nil; n = n.Parent {
		if n.Parent.Kind == yamldoc.List {
			continue
		}
		// bootstrapToken also names the mapping around the endpoint and the hashes, so only headers hide a whole mapping.
		headers := strings.HasSuffix(n.Parent.Name, "Header") || strings.HasSuffix(n.Parent.Name, "-header")
		return IsName(n.Name) || headers || n.Name != "name" && isNamedSecret(n.Parent)
	}
	return false
}

func isNamedSecret(pair *yamldoc.Node) bool {
	return slices.ContainsFunc(pair.Children, func(entry *yamldoc.Node) bool { return entry.Name == "name" && IsName(entry.Text) })
}

type shape struct {
	pattern     *regexp.Regexp
	replacement string
}

// shapes are compiled on first use, because a clean file needs none.
var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{regexp.MustCompile(`(://[^/\s:@]*:)[^\s'"]*@`), "${1}" + Hidden + "@"},
		{regexp.MustCompile(`(?i)([?&][\w-]*(?:token|secret|password|key|sig|signature)=)[^\s&'"]+`), "${1}" + Hidden},
		{regexp.MustCompile(`(?i)\b(bearer|basic) [\w+/=.~-]{8,}`), "${1} " + Hidden},
		{regexp.MustCompile(`(^|[^\w-])[[:alnum:]]{5,7}\.[[:alnum:]]{15,17}\b`), "${1}" + Hidden},
		{regexp.MustCompile(`(^|[^:[:xdigit:]]|[^6]:)[[:xdigit:]]{32,}`), "${1}" + Hidden},
		{regexp.MustCompile(`[[:alnum:]+/]{22}==|[[:alnum:]+/]{43,}==?(\W|$)`), Hidden + "${1}"},
	}
})

// MaskShapes hides what has the shape of a secret wherever it stands: bootstrap tokens, keys in hex or base64,
// and credentials in URLs. Use it on text from anywhere, such as another program's error.
func MaskShapes(text string) string {
	for _, s := range shapes() {
		text = s.pattern.ReplaceAllString(text, s.replacement)
	}
	return text
}
