package ansible

import (
	"encoding/json"
	"os/user"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestConvert(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("DIR", "etc")
	root, err := user.Lookup("root")
	if err != nil {
		t.Fatal(err)
	}
	type pair struct{ N int }
	for _, c := range []struct {
		raw  string
		want any
	}{
		{`"a"`, "a"}, {`2`, "2"}, {`true`, "true"},
		{`true`, true}, {`"Yes"`, true}, {`1`, true}, {`"off"`, false}, {`0.0`, false},
		{`7`, 7}, {`" 7"`, 7}, {`7.0`, 7},
		{`1.3`, Version("1.30")}, {`1.34`, Version("1.34")}, {`"1.3"`, Version("1.3")}, {`"v1.34.3"`, Version("v1.34.3")},
		{`"~/a"`, Path("/home/me/a")}, {`"~root/a"`, Path(root.HomeDir + "/a")}, {`"/${DIR}/$DIR/$UNSET/~"`, Path("/etc/etc/$UNSET/~")},
		{`"a, b,"`, []string{"a", "b"}}, {`""`, []string{}}, {`10250`, []string{"10250"}},
		{`["a,b", ["", null, ["c"]], 100000000]`, []string{"a,b", "c", "100000000"}},
		{`"a: b"`, Document("a: b")}, {`{"a": "yes", "n": 10000000000}`, Document("a: \"yes\"\n\"n\": 10000000000\n")},
		{`[{"a": 1}, {"b": 2}]`, Document("a: 1\n---\nb: 2\n")},
		{`{"a": "\ud83d\ude00 a\/b"}`, Document("a: \"\\U0001F600 a/b\"\n")},
		{`{"n": 1, "more": 2}`, pair{1}}, {`"{\"n\": 1}"`, pair{1}},
	} {
		into := reflect.New(reflect.TypeOf(c.want))
		if err := convert(json.RawMessage(c.raw), into.Interface()); err != nil {
			t.Errorf("%s as %T: %v", c.raw, c.want, err)
		} else if diff := cmp.Diff(c.want, into.Elem().Interface()); diff != "" {
			t.Errorf("%s as %T:\n%s", c.raw, c.want, diff)
		}
	}
}

func TestBindListsEveryFault(t *testing.T) {
	for arguments, want := range map[string][]string{
		`"need": "", "a": 1,`:                        nil,
		`"need": null,`:                              {"option need is required", "give a or b"},
		`"need": [], "a": 1.5, "b": "maybe",`:        {"option need: give a string, not a list or a mapping", "option a: give a whole number", "option b: give true or false", "options a and b exclude each other"},
		`"need": "", "a": 1, "list": "", "l": "",`:   {"list and l are names of one option: give only one"},
		`"need": "", "a": 1, "l": "x,z",`:            {"option l: use x or y, not 'z'"},
		`"need": "", "a": 1, "l": [{}], "doc": [1],`: {"option l: give a list of strings, with no mapping", "option doc: give YAML text, a mapping or a list of mappings", "options list and doc exclude each other"},
		`"need": "", "a": 1, "lists": 1, "` + token + `": 1,`: {
			"module m has no option 'lists': did you mean list?", "module m has no option 'q7x2mp.***': use need, a, b, list, l or doc",
		},
	} {
		ran := false
		result := reply(t, Module{
			Options: []Option{
				{Name: "need", Into: new(string), Required: true}, {Name: "a", Into: new(int)}, {Name: "b", Into: new(bool)},
				{Name: "list", Aliases: []string{"l"}, Into: new([]string), Choices: []string{"x", "y"}}, {Name: "doc", Into: new(Document)},
			},
			ExactlyOne: [][]string{{"a", "b"}},
			Exclusive:  [][]string{{"list", "doc"}},
			Run: func(task Task) (Result, error) {
				ran = task.Given("a") && !task.Given("b")
				return Result{}, nil
			},
		}, arguments)
		if message, _ := result["msg"].(string); message != strings.Join(want, "\n") || ran != (want == nil) || result["failed"] == ran {
			t.Errorf("%s\ngave %v, ran: %t\nwant %q", arguments, result, ran, want)
		}
	}
}

// FuzzArguments binds the options of every real module. It runs only those that touch no file, probe no host and reach no cluster.
func FuzzArguments(f *testing.F) {
	for i, module := range modules() {
		for _, option := range module.Options {
			for _, value := range []string{`"1.34"`, `1.3`, `true`, `[[""], null, "a"]`, `{"kind": ["\u001b"]}`, `[{"a": {}}]`, `"~$A"`} {
				f.Add(uint8(i), `"`+option.Name+`": `+value)
			}
		}
	}
	f.Add(uint8(0), `"content": "kind: InitConfiguration\nx: \"\\e\"", "name": "\u0007", "strict": "y", "kubernetes_version": 1.34`)
	f.Fuzz(func(t *testing.T, which uint8, arguments string) {
		all := modules()
		module := all[int(which)%len(all)]
		run := module.Run
		module.Run = func(task Task) (Result, error) {
			hasPath := slices.ContainsFunc(module.Options, func(o Option) bool {
				_, isPath := o.Into.(*Path)
				return isPath && task.Given(o.Name)
			})
			if !hasPath && (module.OnController || module.Name == "lint") {
				return run(task)
			}
			return Result{}, nil
		}
		result := reply(t, module, arguments+",")
		message, _ := result["msg"].(string)
		if _, ok := result["failed"].(bool); !ok || result["failed"] == true && message == "" || strings.Contains(message, "has a bug") {
			t.Errorf("got %v", result)
		}
		if slices.ContainsFunc([]rune(message), func(r rune) bool { return r < ' ' && r != '\n' }) {
			t.Errorf("%q has a control character", message)
		}
	})
}
