package secret

import "strings"

// unitLines follows the lines of a text that may be a systemd unit.
type unitLines struct{ inSection, continued bool }

// isSetting takes the next line, and reports whether it begins one of a unit's settings.
func (u *unitLines) isSetting(line string) bool {
	line = strings.TrimSpace(line)
	begins := u.inSection && !u.continued
	if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, ";") {
		u.inSection, u.continued = u.inSection || line == "[Unit]" || line == "[Service]", strings.HasSuffix(line, `\`)
	}
	return begins
}

// assignedValue returns what follows NAME= in a line of an environment file or a unit, if that may be a secret.
// The kubelet's flags are not, and neither are most of a unit's settings, whose programs, files and units the messages have to name.
func assignedValue(line string, isSetting bool) string {
	line, isVariable := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(line, " \t#"), "export "), "Environment=")
	line = strings.TrimLeft(line, `"'`)
	name, value, _ := strings.Cut(line, "=")
	isFlags := strings.HasPrefix(name, "KUBELET_") || strings.HasPrefix(strings.TrimLeft(value, `"' `), "--")
	isOtherCommand := strings.HasPrefix(name, "Exec") && name != "ExecStart" && strings.Contains(value, " ")
	// A name in one case is a variable that has strayed into the unit.
	isHarmless := isSetting && !isVariable && !isOtherCommand && !strings.HasPrefix(name, "Set") && name != strings.ToUpper(name) && name != strings.ToLower(name)
	if name == "" || isFlags || isHarmless || strings.ContainsFunc(name, func(r rune) bool { return r > 'z' || !isNameLetter(byte(r)) || r == '-' }) {
		return ""
	}
	return value
}
