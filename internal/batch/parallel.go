package batch

import (
	"context"
	"os"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// Memory grows with the text that is worked on at once. Real files are a hundredth of mostBytesAtOnce, and a larger one has the program to itself.
const (
	mostBytesAtOnce = 256 << 10
	mostJobsAtOnce  = 8
)

// inOrder runs the jobs side by side, and collects their outcomes in the jobs' order.
func inOrder[Outcome any](jobs []job, run func(job) Outcome, collect func(Outcome)) {
	if len(jobs) == 1 {
		// The hook saves the start of a thread.
		collect(run(jobs[0]))
		return
	}
	// The live heap is tiny, so the collector would run after every few files. Memory that is never touched spaces its runs out.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	room := semaphore.NewWeighted(mostBytesAtOnce)
	pending := make(chan chan Outcome, mostJobsAtOnce)
	go func() {
		defer close(pending)
		for _, j := range jobs {
			weight := min(max(j.size(), mostBytesAtOnce/mostJobsAtOnce), mostBytesAtOnce)
			_ = room.Acquire(context.Background(), weight) // the context never ends
			done := make(chan Outcome, 1)
			pending <- done
			go func() {
				defer room.Release(weight)
				done <- run(j)
			}()
		}
	}()
	for done := range pending {
		collect(<-done)
	}
}

func (j job) size() (size int64) {
	for _, s := range j {
		if info, err := os.Stat(s.path); err == nil {
			size += info.Size()
		}
	}
	return size
}
