package model

import (
	"encoding/csv"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
)

// SplitList reads a list flag, which is one line of CSV.
func SplitList(value string) ([]string, bool) {
	if value == "" {
		return nil, true
	}
	// The reader's buffer would cost more than all the rest.
	if !strings.ContainsAny(value, "\"\r\n") {
		return strings.Split(value, ","), true
	}
	members, err := csv.NewReader(strings.NewReader(value)).Read()
	return members, err == nil
}

// SplitPairs reads a flag of key=value pairs. One pair may have commas in it, and several are a line of CSV.
func SplitPairs(value string) ([]string, bool) {
	if strings.Count(value, "=") == 1 {
		return []string{strings.Trim(value, `"`)}, true
	}
	pairs, ok := SplitList(value)
	for _, pair := range pairs {
		ok = ok && strings.Contains(pair, "=")
	}
	return pairs, ok && value != ""
}

// ParsePortRange reads "30000-32767", "30000+2767" or one port. An empty range has a first port above its last.
func ParsePortRange(value string) (first, last int, ok bool) {
	value = strings.TrimSpace(value)
	if value == "" {
		return 1, 0, true
	}
	from, to, isOffset := strings.Cut(value, "+")
	if !isOffset {
		var isRange bool
		if from, to, isRange = strings.Cut(value, "-"); !isRange {
			to = from
		}
	}
	first, errFirst := strconv.Atoi(from)
	last, errLast := strconv.Atoi(to)
	if isOffset {
		last += first
	}
	mixed := isOffset && strings.Contains(value, "-")
	return first, last, errFirst == nil && errLast == nil && !mixed && first <= last && last <= math.MaxUint16
}

// ParseEtcdURL reads a member of one of etcd's lists of URLs.
func ParseEtcdURL(text string) (*url.URL, bool) {
	parsed, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return nil, false
	}
	if parsed.Scheme == "http" || parsed.Scheme == "https" {
		_, _, err := net.SplitHostPort(parsed.Host)
		return parsed, err == nil && parsed.Path == ""
	}
	return parsed, parsed.Scheme == "unix" || parsed.Scheme == "unixs"
}
