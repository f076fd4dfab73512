// Package secret keeps tokens, keys and passwords out of everything that is shown.
//
// It scans by hand where a regular expression would be shorter, because compiling a few takes longer than a whole lint.
package secret

import (
	"bytes"
	"math/bits"
	"sync"

	"github.com/agnivade/levenshtein"
)

// Hidden stands in for a secret.
const Hidden = "***"

// A name holds a secret if it ends in one of these words, or is a slip away from one.
var secretWords = []string{
	"token", "tlsbootstraptoken", "certificatekey", "certkey", "secret", "secretkey", "secretaccesskey", "password", "passwd",
	"passphrase", "keydata", "privatekey", "apikey", "accesskey", "encryptionkey", "credential", "urlheader", "authheader",
}

// IsName reports whether a field, flag or variable of this name holds a secret, even when it is misspelt.
func IsName(name string) bool {
	var buffer [64]byte
	letters := buffer[:0]
	for _, c := range []byte(name[max(0, len(name)-len(buffer)):]) {
		if c |= 'a' - 'A'; c >= 'a' && c <= 'z' {
			letters = append(letters, c)
		}
	}
	singular, used := bytes.TrimSuffix(letters, []byte("s")), letterSet(letters)
	for i, needed := range lettersOfWords() {
		word := secretWords[i]
		slips := min(2, len(word)/3)
		lacking, extra := bits.OnesCount32(needed&^used), bits.OnesCount32(used&^needed)
		switch {
		case lacking > slips:
		case bytes.HasSuffix(singular, []byte(word)):
			return true
		case extra > slips || len(letters) < len(word)-slips || len(letters) > len(word)+slips:
		case needed == used || levenshtein.ComputeDistance(string(letters), word) <= slips:
			return true
		}
	}
	return false
}

// lettersOfWords rules most names out before any is compared.
var lettersOfWords = sync.OnceValue(func() []uint32 {
	sets := make([]uint32, len(secretWords))
	for i, word := range secretWords {
		sets[i] = letterSet([]byte(word))
	}
	return sets
})

func letterSet(letters []byte) uint32 {
	var set uint32
	for _, c := range letters {
		set |= 1 << (c - 'a')
	}
	return set
}
