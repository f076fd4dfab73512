package mutate

import "github.com/kubeadm-lint/kubeadm-lint/internal/catalog"

// EdgeValues are of the right type, and probe the reader's validation.
func EdgeValues(_ string, t catalog.Type) []any {
	switch {
	case t == catalog.Bool:
		return []any{true, false}
	case t.IsInteger():
		return []any{-2, -1, 0, 1, 101, 70000}
	case t.IsFloat():
		return []any{-1, 0, 0.5, 2}
	case t == catalog.Duration || t == catalog.DurationOrInt:
		return []any{"-1s", "0s", "1ms", "2s", "48h"}
	case t == catalog.Quantity:
		return []any{"0", "-1", "64Mi"}
	case t == catalog.Time:
		return []any{"2030-01-02T03:04:05Z"}
	case t.IsList():
		return []any{[]any{}, Removed}
	case t.IsMap() || t.IsStruct():
		return []any{map[string]any{}, Removed}
	}
	return []any{"", "word", "Not a/valid_one!", "/some/path", Removed}
}

// WrongTypes are values that most types refuse, and probe the reader's decoding.
func WrongTypes(_ string, t catalog.Type) []any {
	wrong := []any{nil}
	switch {
	case t == catalog.Bool:
		return append(wrong, "true", 1)
	case t.IsInteger():
		return append(wrong, "1", 1.5, int64(1)<<33)
	case t.IsFloat():
		return append(wrong, "1.5")
	case t.IsList():
		return append(wrong, "a,b", map[string]any{"a": "b"})
	case t.IsMap():
		return append(wrong, "a=b", []any{"a"})
	case t.IsStruct():
		return append(wrong, "text", []any{}, map[string]any{"noSuchField": 1})
	case t == catalog.String:
		return append(wrong, 7, true, []any{"a"})
	}
	return append(wrong, 7, true, "1d", map[string]any{})
}
