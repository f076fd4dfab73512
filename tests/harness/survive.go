package harness

import "time"

// Survives reports whether the program is still running after a while.
func (p *Process) Survives(while time.Duration) bool {
	select {
	case <-p.ended:
		return false
	case <-time.After(while):
		return true
	}
}
