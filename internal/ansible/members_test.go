package ansible

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func FuzzMembersAgreeWithTheLibrary(f *testing.F) {
	for _, seed := range []string{
		`{}`, ` { } `, `null`, `[{"a": 1}]`, `"{"`, `{"": 0}`, `{"a":1,"a":2}`,
		"{\n\t\"a\" : [1, {\"b\": \"}\"}] ,\r\n\"c\":null }\n",
		`{"a\"\\": "\\", "\u00e9:,": "\",\"x\": {[", "d": {"e": {}, "f": [[]]}, "g": -1.5e3}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if !json.Valid(text) {
			return
		}
		var want map[string]json.RawMessage
		_ = json.Unmarshal(text, &want) // it stays nil for what is no object
		if diff := cmp.Diff(want, members(text)); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	})
}

func TestAMappingIsDecodedWholeOrGivesAFault(t *testing.T) {
	type host struct{ CPUs int }
	got, err := toMapping[*host]([]byte(`{"a": {"cpus": 1}, "b": null, "c": {"cpus": 3}}`))
	if diff := cmp.Diff(map[string]*host{"a": {1}, "b": nil, "c": {3}}, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
	if _, err := toMapping[*host]([]byte(`{"a": {}, "b": {"cpus": "secret"}}`)); err == nil || err.Error() != "CPUs has the wrong type" {
		t.Errorf("got %v", err)
	}
}
