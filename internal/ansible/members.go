package ansible

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"runtime"
	"slices"
	"sync"
)

// members splits a valid JSON object into its values, which stay where they lie. Any other value gives nil.
// encoding/json would check and copy each value again, and the results of 5,000 hosts are 45 MB.
func members(object []byte) map[string]json.RawMessage {
	if object = bytes.TrimSpace(object); object[0] != '{' {
		return nil
	}
	found := map[string]json.RawMessage{}
	start, colon, depth := 1, 0, 0
	for i := 1; i < len(object); i++ {
		switch c := object[i]; {
		case c == '"':
			for i++; object[i] != '"'; i++ {
				if object[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth > 0 && (c == '}' || c == ']'):
			depth--
		case depth == 0 && c == ':':
			colon = i
		case depth == 0 && (c == ',' || c == '}') && colon > start:
			name, _ := scalar(bytes.TrimSpace(object[start:colon]))
			found[name], start = bytes.TrimSpace(object[colon+1:i]), i+1
		}
	}
	return found
}

// toMapping is toStructure for a valid JSON object with many large values, which it decodes on all cores.
func toMapping[V any](object []byte) (map[string]V, error) {
	raw := members(object)
	names := slices.Sorted(maps.Keys(raw))
	values, faults := make([]V, len(names)), make([]error, len(names))
	var decoding sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for core := range cores {
		decoding.Go(func() {
			for i := core; i < len(names); i += cores {
				faults[i] = toStructure(raw[names[i]], &values[i])
			}
		})
	}
	decoding.Wait()
	mapping := make(map[string]V, len(names))
	for i, name := range names {
		mapping[name] = values[i]
	}
	return mapping, cmp.Or(faults...)
}
