package secret

import "strings"

// The shortest key has 16 bytes, which is this many letters of base64 before its padding.
const shortestKey = 22

// encryptionKeys returns what may be a key in a file that configures encryption, wherever it stands.
// One of 24 bytes has no padding, and so no shape to know it by.
func encryptionKeys(text string) []string {
	if !strings.Contains(text, "EncryptionConfig") && !strings.Contains(text, "keys:") {
		return nil
	}
	var keys []string
	for start, end := range words(text, isBase64Digit) {
		word := text[start:end]
		if len(word) >= shortestKey && strings.ToLower(word) != word && !strings.Contains(word, "Config") {
			keys = append(keys, word)
		}
	}
	return keys
}
