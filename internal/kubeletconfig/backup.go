package kubeletconfig

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// backUp saves a stored document, secrets included, in a file that only this user can read, and returns the file's path.
func backUp(text string) (string, error) {
	file, err := os.CreateTemp(backupDirectory(), "kubelet-config."+time.Now().Format("2006-01-02@15:04:05")+".*.yaml")
	if err == nil {
		_, err = file.WriteString(text)
		err = errors.Join(err, file.Sync(), file.Close())
	}
	if err != nil {
		return "", fmt.Errorf("cannot back up the stored document, so it is left as it is: %w", err)
	}
	return file.Name(), nil
}

// backupDirectory outlasts a reboot, unless the user has no home to write in.
func backupDirectory() string {
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); state == "" && err == nil {
		state = filepath.Join(home, ".local", "state")
	}
	if directory := filepath.Join(state, "kubeadm-lint"); filepath.IsAbs(directory) && os.MkdirAll(directory, 0o700) == nil {
		return directory
	}
	return os.TempDir()
}
