package systemd

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

type disk map[string]string

func (d disk) Read(path string) (string, error) {
	if content, ok := d[path]; ok {
		return content, nil
	}
	return "", fs.ErrNotExist
}

func (d disk) List(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(d)), func(path string) bool { return !strings.HasPrefix(path, dir+"/") })
}

const (
	unit    = "/usr/lib/systemd/system/k.service"
	vendor  = "/usr/lib/systemd/system/k.service.d/"
	site    = "/etc/systemd/system/k.service.d/"
	service = "[Service]\n"
	plain   = service + "EnvironmentFile=-/env\nExecStart=/k $A\n"
)

func arguments(s *Service) string {
	var texts []string
	for _, word := range s.Command[min(1, len(s.Command)):] {
		texts = append(texts, word.Text+map[bool]string{true: "?"}[word.Unknown])
	}
	return strings.Join(texts, "|")
}

func TestCommand(t *testing.T) {
	for name, c := range map[string]struct {
		files disk
		want  string
	}{
		"quotes and escapes":        {disk{unit: service + `ExecStart=-/k "a b" 'c"'d \x41\s\q ""`}, `a b|c"d|A \q|`},
		"continued, with a comment": {disk{unit: service + "ExecStart=/k a \\\n# b \\\n  c\\\\\nd\n"}, `a|c\`},
		"BOM and CRLF":              {disk{unit: "\ufeff[Service]\r\nExecStart=/k a \\\r\n b\r\n"}, "a|b"},
		"another section":           {disk{unit: plain + "[Install]\nEnvironment=A=1\n"}, ""},
		"specifiers":                {disk{unit: service + "ExecStart=/k %H %l %n 10%% 5%,a 5% x%m"}, "n.example|n|k.service|10%|5%,a|5%|x?"},
		"forms of a variable":       {disk{unit: service + "Environment=\"A=1 '2 3'\"\nExecStart=/k $A ${A} x$A $$A $B ${B} ${B:-c}"}, "1|2 3|1 '2 3'|x$A|$A||${B:-c}"},
		"no expansion":              {disk{unit: service + "Environment=A=1\nExecStart=:@/k name $A"}, "$A"},
		"an unquoted Environment":   {disk{unit: plain + "Environment=A=--a=1 --b=2\n"}, "--a=1"},
		"a cleared Environment":     {disk{unit: plain + "Environment=A=1\nEnvironment=\n"}, ""},
		"an unset variable":         {disk{unit: plain + "UnsetEnvironment=A\n", "/env": "A=1"}, ""},
		"the file counts more":      {disk{unit: plain + "Environment=A=1\n", "/env": "A=2\nA=3\n"}, "3"},
		"a cleared file":            {disk{unit: plain + "EnvironmentFile=\n", "/env": "A=2"}, ""},
		"a pattern of files":        {disk{unit: plain + "EnvironmentFile=/d/*.env\n", "/d/a.env": "A=1", "/d/b.env": "A=2", "/d/c": "A=3"}, "2"},
		"drop-ins by name":          {disk{unit: plain, site + "1.conf": service + "Environment=A=1", vendor + "2.conf": service + "Environment=A=2"}, "2"},
		"a drop-in hides another":   {disk{unit: plain, site + "1.conf": "", vendor + "1.conf": service + "Environment=A=2"}, ""},
		"no drop-ins":               {disk{unit: plain, site + "1.conf.bak": service + "Environment=A=1", site + "x/1.conf": service + "Environment=A=1"}, ""},
		"every service's drop-in":   {disk{unit: plain, "/run/systemd/system/service.d/1.conf": service + "Environment=A=1"}, "1"},
		"the site's unit":           {disk{unit: plain, "/etc/systemd/system/k.service": service + "ExecStart=/k site"}, "site"},
		"a new ExecStart":           {disk{unit: plain, site + "1.conf": service + "ExecStart=\nExecStart=/k new"}, "new"},

		"a continued value":          {disk{unit: plain, "/env": "A=\"a \\\nb\nc\"\n"}, "a|b|c"},
		"a continued plain value":    {disk{unit: plain, "/env": " A = a \\\nb  \r\n"}, "a|b"},
		"CRLF in a continued value":  {disk{unit: plain, "/env": "A=\"a \\\r\nb\"\r\n"}, "a|\r|b"},
		"quotes within a value":      {disk{unit: plain, "/env": `A=--a="b c" --d='e'`}, "--a=b c|--d=e"},
		"escaped quotes":             {disk{unit: plain, "/env": `A="--a=\"b c\" \$d"`}, "--a=b c|$d"},
		"a comment after a value":    {disk{unit: plain, "/env": `A="a" # b`}, "a#|b"},
		"comments":                   {disk{unit: plain, "/env": "A=1\n# A=2\n ;A=3\n"}, "1"},
		"export":                     {disk{unit: plain, "/env": "export A=1\n"}, ""},
		"a BOM hides the first name": {disk{unit: plain, "/env": "\ufeffA=1\n"}, ""},
		"not UTF-8":                  {disk{unit: plain, "/env": "A=1\nB=\xe9\n"}, ""},
	} {
		s := Load(c.files, "k.service", "n.example")
		if got := arguments(s); got != c.want || s.Refusal+s.Lacks != "" {
			t.Errorf("%s: got %q, want %q. %s", name, got, c.want, s.Refusal+s.Lacks)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, files := range map[string]disk{
		"/etc/systemd/system/k.service is masked":  {unit: plain, "/etc/systemd/system/k.service": ""},
		"second ExecStart at " + site + "1.conf:2": {unit: plain, site + "1.conf": service + "ExecStart=/k"},
		"has no ExecStart":                         {unit: plain + "ExecStart=\n"},
		"cannot read the command at " + unit:       {unit: service + "ExecStart=/k \"a\n"},
		"% that is not doubled":                    {unit: service + "ExecStart=/k 10%x\n"},
		"requires docker.service":                  {unit: plain + "[Unit]\nRequires=k.service a.target docker.service\n"},
		"/needed":                                  {unit: plain + "EnvironmentFile=/needed\n"},
	} {
		if s := Load(files, "k.service", ""); !strings.Contains(s.Refusal+s.Lacks, want) {
			t.Errorf("got %q, want %q", s.Refusal+s.Lacks, want)
		}
	}
	if s := Load(disk{site + "1.conf": plain}, "k.service", ""); s.Path != "" {
		t.Errorf("a drop-in alone makes a unit at %s", s.Path)
	}
}

func TestAWordKeepsItsPlace(t *testing.T) {
	s := Load(disk{unit: plain, "/env": "# é\nA=\"é \\\n  --b=c\"\n"}, "k.service", "")
	if word := s.Command[2]; s.Place(word) != "/env:3" || word.Pos.Column != 3 || word.ValuePos.Column != 7 {
		t.Errorf("got %s, %+v", s.Place(word), word)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(plain+"SystemCallFilter=@a\nSystemCallFilter=~@mount:1\nMemoryMax=1K\nPrivateNetwork=1\nType=oneshot\nRestart=always", "")
	f.Add(plain, "A=\"a \\\nb\" 'c\nexport B=\\")
	f.Add(service+"Environment='A=%H\\x41' B\\\nExecStart=@/k ${A}$$ ; /l \\u00e9 ${\nExecStartPre=-\nEnvironmentFile=%E/*", "\ufeff=\r\n")
	f.Fuzz(func(t *testing.T, text, environment string) {
		s := Load(disk{unit: text, "/env": environment}, "k.service", "n")
		words := slices.Concat(append(s.Before, s.Command)...)
		keep := func(setting Setting, found bool) {
			if found {
				words = append(words, setting.Value)
			}
		}
		keep(s.Forbids("SystemCallFilter", "@mount"))
		keep(s.MemoryBelow(1 << 20))
		keep(s.OwnNetwork())
		for _, word := range words {
			if word.Pos.Line < 1 || word.Pos.Line > len(s.FileOf(word).Source.Lines()) {
				t.Errorf("%+v lies outside its file", word)
			}
		}
	})
}

// Whatever a value is, systemd reads it back from double quotes in which its four special signs are escaped.
func FuzzQuotedValue(f *testing.F) {
	f.Add("a \"b\" \\\n$c `d` 'e'")
	f.Fuzz(func(t *testing.T, value string) {
		value = strings.ReplaceAll(strings.ToValidUTF8(value[:min(len(value), MaxSize/4)], ""), "\x00", "")
		file := ParseEnvironment("", `A="`+strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(value)+"\"\n")
		if len(file.Faults) > 0 || len(file.Variables) != 1 || file.Variables[0].value.String() != value {
			t.Errorf("%q gives %+v", value, file)
		}
	})
}

func TestACommandThatGrowsWithoutEndIsRefused(t *testing.T) {
	s := Load(disk{unit: plain + "ExecStartPre=/k" + strings.Repeat(" ${A}", 10_000), "/env": "A=" + strings.Repeat("a", 100_000)}, "k.service", "")
	if s.Err == nil || len(s.Before[0]) > 10 {
		t.Errorf("got %v and %d words", s.Err, len(s.Before[0]))
	}
}
