package controlplane

import (
	"math"
	"strconv"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// limit is the range of a numeric flag. For a duration it is in seconds.
type limit struct {
	flag      string
	low, high float64
}

const (
	unlimited = math.MaxFloat64
	// aboveZero is the low end of a range that leaves zero out.
	aboveZero = math.SmallestNonzeroFloat64
)

// within expects the flags that the file sets to lie in their ranges.
func (c command) within(limits ...limit) {
	for _, l := range limits {
		n := c.Given(l.flag)
		if n == nil {
			continue
		}
		if value, ok := c.number(l.flag); ok && (value < l.low || value > l.high) {
			c.Report(flagValue, n, "%s is out of range for '%s'", words.Show(n), l.flag).Remedy("use %s", c.describe(l)).Break()
		}
	}
}

func (c command) describe(l limit) string {
	flag, _ := c.Component.Flag(l.flag, c.Release)
	show := func(bound float64) string {
		if flag.Type == "duration" {
			return time.Duration(bound * float64(time.Second)).String()
		}
		return strconv.FormatFloat(bound, 'f', -1, 64)
	}
	switch {
	case l.low == aboveZero:
		return "a value above zero"
	case l.high == unlimited:
		return show(l.low) + " or more"
	}
	return show(l.low) + " to " + show(l.high)
}
