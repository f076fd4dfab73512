package harness

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// Race runs the contenders in turn for as long as the benchmark lasts, so that a busy machine slows them alike.
// It returns each one's median time.
func Race(b *testing.B, contenders ...func()) []time.Duration {
	b.Helper()
	times := make([][]time.Duration, len(contenders))
	for b.Loop() {
		for i, contender := range contenders {
			start := time.Now()
			contender()
			times[i] = append(times[i], time.Since(start))
		}
	}
	medians := make([]time.Duration, len(contenders))
	for i := range times {
		medians[i] = Median(times[i])
	}
	return medians
}

// Median returns the middle of some measurements.
func Median[T ~int64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// Row is one line of the table that `make bench` prints.
type Row struct{ Work, Ours, Peer, PeerFigure, Ratio, Aim string }

// TimeRow compares our time with a peer's.
func TimeRow(work string, ours time.Duration, peer string, theirs time.Duration, aim string) Row {
	return Row{work, Milliseconds(ours), peer, Milliseconds(theirs), fmt.Sprintf("%.1fx", float64(theirs)/float64(ours)), aim}
}

// Milliseconds formats a time for the table.
func Milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

// Seconds formats a longer one.
func Seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

// Record logs a row, and adds it to the table if `make bench` is running.
func Record(tb testing.TB, row Row) {
	tb.Helper()
	line := "| " + strings.Join([]string{row.Work, row.Ours, row.Peer, row.PeerFigure, row.Ratio, row.Aim}, " | ") + " |"
	tb.Log(line)
	if path := os.Getenv("KUBEADM_LINT_BENCH_TABLE"); path != "" {
		table, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
		check(tb, err)
		_, err = fmt.Fprintln(table, line)
		check(tb, err)
		check(tb, table.Close())
	}
}
