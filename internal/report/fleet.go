package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
)

// mostRows caps the rows of one check, whose message may differ on every host.
const mostRows = 4

// FleetTable gives the lines of a table that groups hosts by fault, followed by the notes and the verdict.
func FleetTable(r *fleet.Report) []string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if len(r.Rows) > 0 {
		fmt.Fprintln(table, "STATUS\tCHECK\tHOSTS\tDETAIL")
	}
	for rest := r.Rows; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(row fleet.Row) bool { return row.Name != rest[0].Name || row.Status != rest[0].Status })
		if end < 0 {
			end = len(rest)
		}
		writeRows(table, rest[:end])
		rest = rest[end:]
	}
	_ = table.Flush() // a strings.Builder does not fail
	for _, note := range r.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	return strings.Split(text.String()+FleetVerdict(r), "\n")
}

// writeRows writes the rows of one check and status.
func writeRows(table *tabwriter.Writer, rows []fleet.Row) {
	for i, row := range rows[:min(len(rows), mostRows)] {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", row.Status, row.Name, cmp.Or(finding.Printable(fleet.Some(row.Hosts)), "all"), row.Message)
		if row.Remedy != "" && (i+1 == min(len(rows), mostRows) || rows[i+1].Remedy != row.Remedy) {
			fmt.Fprintf(table, "\t\t\t= %s\n", row.Remedy)
		}
	}
	var others []string
	for _, row := range rows[min(len(rows), mostRows):] {
		others = append(others, row.Hosts...)
	}
	if slices.Sort(others); len(others) > 0 {
		fmt.Fprintf(table, "\t\t%s\tand %s, which the JSON has\n", finding.Printable(fleet.Some(slices.Compact(others))), Count(len(rows)-mostRows, "more row"))
	}
}

// FleetVerdict sums a comparison up in one line.
func FleetVerdict(r *fleet.Report) string {
	var parts []string
	hosts := 0
	for _, operation := range slices.Sorted(maps.Keys(r.Operations)) {
		hosts += len(r.Operations[operation])
		parts = append(parts, fmt.Sprintf("%d %s", len(r.Operations[operation]), finding.Printable(operation)))
	}
	var unchecked []string
	for _, row := range r.Rows {
		if row.Name == fleet.NotChecked {
			unchecked = append(unchecked, row.Hosts...)
		}
	}
	if hosts += len(unchecked); len(unchecked) > 0 {
		parts = append(parts, "not checked: "+finding.Printable(fleet.Some(unchecked)))
	}
	verdict := "preflight passed on " + Count(hosts, "host")
	if hosts == 0 {
		verdict = "preflight ran on no host"
	} else if len(r.FailedHosts) > 0 {
		verdict = fmt.Sprintf("preflight failed on %d of %s", len(r.FailedHosts), Count(hosts, "host"))
	}
	if len(r.NotCompared) > 0 {
		parts = append(parts, "not compared: "+fleet.Some(r.NotCompared))
	}
	return verdict + " (" + strings.Join(parts, ", ") + ")"
}
