package systemd

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// The settings of the surroundings that a service's commands run in.
// https://github.com/systemd/systemd/blob/v252/man/systemd.exec.xml

// ownMounts are those for which systemd gives the service a mount namespace of its own.
// https://github.com/systemd/systemd/blob/v252/src/core/execute.c
var ownMounts = []string{
	"BindPaths", "BindReadOnlyPaths", "InaccessiblePaths", "MountFlags", "PrivateDevices", "PrivateMounts", "PrivateTmp", "ProtectControlGroups", "ProtectHome",
	"ProtectKernelLogs", "ProtectKernelModules", "ProtectKernelTunables", "ProtectSystem", "ReadOnlyPaths", "ReadWritePaths", "TemporaryFileSystem",
}

// Setting is one line of a unit.
type Setting struct {
	Key   string
	Value Word
}

// OwnMounts returns the settings that keep the host from seeing what the service's program mounts.
func (s *Service) OwnMounts() (found []Setting) {
	for _, key := range ownMounts {
		if s.isConfined() && s.isOn(key) {
			found = append(found, Setting{key, s.last[key]})
		}
	}
	return found
}

// isConfined is false for a command that a "+" exempts from the sandbox.
func (s *Service) isConfined() bool {
	return len(s.start) > 0 && !strings.Contains(s.start[len(s.start)-1].prefix, "+")
}

func (s *Service) isOn(key string) bool {
	return !slices.Contains([]string{"", "0", "no", "n", "false", "f", "off", "shared"}, strings.ToLower(s.last[key].Text))
}

// Directories returns those without which no command of the service starts, and which systemd does not make.
func (s *Service) Directories() (found []Setting) {
	if slices.ContainsFunc(slices.Collect(maps.Keys(s.last)), func(key string) bool { return key != "WorkingDirectory" && strings.HasSuffix(key, "Directory") }) {
		return nil // such as StateDirectory or LogsDirectory, which it does make
	}
	for _, key := range []string{"WorkingDirectory", "StandardOutput", "StandardError"} {
		dir := s.last[key]
		if kind, file, _ := strings.Cut(dir.Text, ":"); slices.Contains([]string{"file", "append", "truncate"}, kind) {
			dir.Text = path.Dir(file)
		}
		if path.IsAbs(dir.Text) && !strings.Contains(dir.Text, "%") {
			found = append(found, Setting{key, dir})
		}
	}
	return found
}
