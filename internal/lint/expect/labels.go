package expect

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const labelPartRemedy = "use up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end"

// LabelKey expects a text, taken from a node, to be a key for a label or a taint. noun says which. It reports whether it is.
func LabelKey(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, noun, key string) bool {
	if IsLabelKey(key) {
		return true
	}
	report := p.Report(r, at, "%s is not a valid %s key", words.Quote(key), noun).Remedy(labelPartRemedy + ", after an optional domain and '/'")
	if domain, _, hasDomain := strings.Cut(key, "/"); hasDomain && !IsSubdomain(domain) {
		report.Remedy("before the '/', use a domain name in lower case, such as example.com")
	}
	return false
}

// LabelValue expects a text, taken from a node, to be a value for a label or a taint. It reports whether it is.
func LabelValue(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, noun, value string) bool {
	if IsLabelValue(value) {
		return true
	}
	p.Report(r, at, "%s is not a valid %s value", words.Quote(value), noun).Remedy(labelPartRemedy)
	return false
}

// IsLabelKey reports whether a text is what Kubernetes calls a qualified name.
func IsLabelKey(key string) bool { return passes(content.IsLabelKey, key) }

// IsLabelValue reports whether a text can be a label's value. It may be empty.
func IsLabelValue(value string) bool { return passes(content.IsLabelValue, value) }

// IsExtendedResource reports whether a name is that of a resource which a device plugin or an operator adds, such as example.com/gpu.
func IsExtendedResource(name string) bool {
	const quotaPrefix = "requests."
	return strings.Contains(name, "/") && !strings.Contains(name, "kubernetes.io/") && !strings.HasPrefix(name, quotaPrefix) && IsLabelKey(quotaPrefix+name)
}

// IsSubdomain reports whether a text is a lower-case domain name, as the names of most objects are.
func IsSubdomain(name string) bool { return passes(content.IsDNS1123Subdomain, name) }

// passes spares the library a text of megabytes, over which it would run its patterns after finding it too long.
func passes(check func(string) []string, text string) bool {
	const longerThanAnyName = 1024
	return len(text) < longerThanAnyName && len(check(text)) == 0
}

// The characters that names are made of. Most names in Kubernetes have no capitals.
const (
	Digits             = "0123456789"
	Capitals           = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	LowerAlphanumerics = "abcdefghijklmnopqrstuvwxyz" + Digits
	Alphanumerics      = LowerAlphanumerics + Capitals
)

// IsWord reports whether a text is made of letters, with joiners allowed anywhere but at its ends.
func IsWord(text, letters, joiners string) bool {
	return text != "" && strings.Trim(text, joiners) == text && strings.Trim(text, letters+joiners) == ""
}

// Subdomain expects a name to be one that an object can have. It reports whether it is.
func Subdomain(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) bool {
	ok := IsSubdomain(n.Str())
	if !ok {
		p.Report(r, n, "%s is not a valid name", words.Show(n)).Remedy("use lower-case letters, digits, '-' and '.', with a letter or digit at each end")
	}
	return ok
}

// Label expects a name to be one that a namespace, a container or a volume can have. It reports whether it is.
func Label(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) bool {
	ok := passes(content.IsDNS1123Label, n.Str())
	if !ok {
		p.Report(r, n, "%s is not a valid name", words.Show(n)).Remedy("use up to 63 lower-case letters, digits and '-', with a letter or digit at each end")
	}
	return ok
}
