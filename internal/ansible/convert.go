package ansible

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/user"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Path is a string in which ~ and environment variables are expanded, as in Ansible's own modules.
type Path string

// Version is a string that may be written without quotes, though YAML then reads 1.30 as the number 1.3.
type Version string

// Document is YAML text. It may also be given as a mapping, or as a list with a mapping for each document.
type Document string

// convert reads a value as leniently as Ansible's own modules do: key=value syntax and ansible-core 2.16's templates
// turn everything into strings. Errors never repeat the value, which may be a secret.
func convert(raw json.RawMessage, into any) (err error) {
	if _, isDocument := into.(*Document); isDocument && isTooLarge(raw) {
		return fmt.Errorf("give at most 4 MiB and %d values", yamldoc.MaxValues)
	}
	text, isScalar := scalar(raw)
	switch into := into.(type) {
	case *[]string:
		*into, err = toList(raw)
		return err
	case *Document:
		*into, err = toDocument(raw)
		return err
	case *string:
		*into = text
	case *Path:
		if input.IsTextForPath(text) {
			return errors.New("give the path of a file, not its text")
		}
		*into = Path(expandHome(expandVariables(text)))
	case *Version:
		if raw[0] != '"' && len(text) == len("1.3") {
			text += "0"
		}
		*into = Version(text)
	case *bool:
		*into, err = toBool(text)
		return err
	case *int:
		if *into, err = strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(text), ".0")); err != nil {
			return errors.New("give a whole number")
		}
	default:
		if hosts, isFleet := into.(*map[string]*fleet.Result); isFleet && raw[0] == '{' {
			*hosts, err = toMapping[*fleet.Result](raw)
			return err
		}
		if isScalar {
			raw = []byte(text)
		}
		return toStructure(raw, into)
	}
	if !isScalar {
		return errors.New("give a string, not a list or a mapping")
	}
	return nil
}

// isTooLarge refuses a document before decoding multiplies its memory. One that is only just too large is left to the linter.
func isTooLarge(raw json.RawMessage) bool {
	return len(raw) > 2*yamldoc.MaxSize || raw[0] != '"' && bytes.Count(raw, []byte(",")) > 2*yamldoc.MaxValues
}

// scalar returns the text of a string, a number or a boolean.
func scalar(raw json.RawMessage) (text string, ok bool) {
	switch raw[0] {
	case '[', '{':
		return "", false
	case '"':
		err := json.Unmarshal(raw, &text)
		return text, err == nil
	}
	return string(raw), true
}

// exactDecoder keeps a large number from becoming a float.
func exactDecoder(raw json.RawMessage) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	return decoder
}

func toBool(text string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "t", "yes", "y", "on", "1", "1.0":
		return true, nil
	case "false", "f", "no", "n", "off", "0", "0.0":
		return false, nil
	}
	return false, errors.New("give true or false")
}

// toList splits a string at its commas. It also flattens lists and drops empty entries, which kubespray's ignore list has.
func toList(raw json.RawMessage) ([]string, error) {
	decoder := exactDecoder(raw)
	list := []string{}
	for {
		token, err := decoder.Token()
		if err != nil {
			return list, nil // the value is valid JSON, so this is its end
		}
		switch token {
		case json.Delim('{'):
			return nil, errors.New("give a list of strings, with no mapping")
		case json.Delim('['), json.Delim(']'), nil:
			continue
		}
		entries := []string{fmt.Sprint(token)}
		if raw[0] == '"' {
			entries = strings.Split(entries[0], ",")
		}
		for _, entry := range entries {
			if entry = strings.TrimSpace(entry); entry != "" {
				list = append(list, entry)
			}
		}
	}
}

func toDocument(raw json.RawMessage) (Document, error) {
	if text, ok := scalar(raw); ok {
		return Document(text), nil
	}
	var value any
	if err := exactDecoder(raw).Decode(&value); err != nil {
		return "", err
	}
	mappings, isList := value.([]any)
	if !isList {
		mappings = []any{value}
	}
	documents := make([]string, len(mappings))
	for i, mapping := range mappings {
		text, err := yaml.Marshal(mapping)
		if _, isMapping := mapping.(map[string]any); err != nil || !isMapping {
			return "", errors.New("give YAML text, a mapping or a list of mappings")
		}
		documents[i] = string(text)
	}
	return Document(strings.Join(documents, "---\n")), nil
}

func toStructure(raw []byte, into any) error {
	err := json.Unmarshal(raw, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return fmt.Errorf("%s has the wrong type", mismatch.Field)
	} else if err != nil {
		return errors.New("the value does not have the form that ansible-doc describes")
	}
	return nil
}

// expandVariables leaves a variable that is not set as it is, where os.ExpandEnv would drop it.
func expandVariables(path string) string {
	if !strings.Contains(path, "$") {
		return path
	}
	return regexp.MustCompile(`\$(\w+|\{\w+\})`).ReplaceAllStringFunc(path, func(variable string) string {
		if value, ok := os.LookupEnv(strings.Trim(variable, "${}")); ok {
			return value
		}
		return variable
	})
}

func expandHome(path string) string {
	first, _, _ := strings.Cut(path, "/")
	if home, err := os.UserHomeDir(); first == "~" && err == nil {
		return home + path[1:]
	}
	if name, ok := strings.CutPrefix(first, "~"); ok {
		if owner, err := user.Lookup(name); err == nil {
			return owner.HomeDir + path[len(first):]
		}
	}
	return path
}
