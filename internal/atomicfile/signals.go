package atomicfile

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

var (
	// writes is read-locked by each write in progress, and locked for good by a signal.
	writes   sync.RWMutex
	watching sync.Once
)

// delaySignals keeps a signal from ending the program before the returned function is called.
func delaySignals() (done func()) {
	watching.Do(func() {
		arrived := make(chan os.Signal, 1)
		for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM} {
			if !signal.Ignored(s) {
				signal.Notify(arrived, s)
			}
		}
		go func() {
			s := <-arrived
			writes.Lock()
			signal.Stop(arrived)
			_ = syscall.Kill(os.Getpid(), s.(syscall.Signal)) // a process may always signal itself
		}()
	})
	writes.RLock()
	return writes.RUnlock
}
