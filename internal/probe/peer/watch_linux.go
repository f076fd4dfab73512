package peer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// onStart calls a function within milliseconds of a program's start. It never does for a program that cannot be watched.
func onStart(program string, started func()) {
	events, err := unix.InotifyInit1(unix.IN_CLOEXEC)
	if err != nil {
		return
	}
	if _, err := unix.InotifyAddWatch(events, program, unix.IN_OPEN); err != nil {
		_ = unix.Close(events)
		return
	}
	go func() {
		opened := os.NewFile(uintptr(events), "inotify")
		defer opened.Close()
		for buffer := make([]byte, 4096); ; {
			if _, err := opened.Read(buffer); err != nil {
				return
			}
			// The file may only be read. If it is run, the process gets its name a moment after the opening.
			for pause := time.Millisecond; pause < 200*time.Millisecond; pause *= 3 {
				if time.Sleep(pause); isRunning(filepath.Base(program)) {
					started()
					return
				}
			}
		}
	}()
}

func isRunning(name string) bool {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	slices.Reverse(processes) // the newest tend to come last
	return slices.ContainsFunc(processes, func(process string) bool {
		command, _ := os.ReadFile(process + "/comm")
		return strings.TrimSpace(string(command)) == name
	})
}
