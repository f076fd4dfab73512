package secret

import (
	"path"
	"slices"
	"strings"
)

// userParts finds what stands before the '@' in anything like an address, with or without a scheme.
// ends has the characters that no address in this text holds.
func userParts(text, ends string) []span {
	if !strings.Contains(text, "@") {
		return nil
	}
	var spans []span
	for start, end := range words(text, func(c byte) bool { return strings.IndexByte(ends, c) < 0 }) {
		// A word may list several addresses.
		for i, piece := range strings.Split(text[start:end], "://") {
			if from, to := userPart(piece, i > 0); to > from {
				spans = append(spans, span{start + from, start + to})
			}
			start += len(piece) + len("://")
		}
	}
	return spans
}

// userPart takes the last '@' for the one before the host, since a user name or a password may hold others.
func userPart(address string, afterScheme bool) (from, to int) {
	withoutDigest, _, _ := strings.Cut(strings.Replace(address, "@sha512:", "@sha256:", 1), "@sha256:")
	to = strings.LastIndexByte(withoutDigest, '@')
	if to < 0 {
		return 0, 0
	}
	if !afterScheme {
		from = startOfValue(address[:to])
	}
	user, rest := address[from:to], strings.TrimRight(withoutDigest[to+1:], `"')]},.;:?`)
	name, password, hasPassword := strings.Cut(user, ":")
	port, _, inPath := strings.Cut(password, "/")
	switch {
	case strings.Contains(name, "/") || inPath && strings.Trim(port, digits) == "":
		return 0, 0 // the '@' is in a path
	case afterScheme || hasPassword && rest != "" || isHost(rest):
		return from, to
	}
	return 0, 0
}

// startOfValue passes over the quotes, the brackets and the name of a flag or a key that come before an address.
func startOfValue(text string) int {
	const openers = `"'([{`
	rest := strings.TrimLeft(text, openers)
	if _, value, ok := strings.Cut(rest, `":"`); ok {
		rest = value
	} else if name, value, ok := strings.Cut(rest, "="); ok && !strings.Contains(name, ":") && strings.Trim(value, "=:") != "" {
		rest = strings.TrimLeft(value, openers)
	}
	return len(text) - len(rest)
}

// isHost tells a host from what else follows an '@': a cluster's name, the time of a backup, or the rest of a file's name.
func isHost(rest string) bool {
	host, _, _ := strings.Cut(rest, "/")
	name, _, _ := strings.Cut(host, ":")
	file, _, _ := strings.Cut(rest, ":")
	isFile := slices.Contains([]string{".yaml", ".yml", ".json", ".conf", ".j2", ".service"}, path.Ext(file))
	return strings.ContainsAny(rest, ".:/") && strings.Trim(name, digits) != "" && !isFile
}
