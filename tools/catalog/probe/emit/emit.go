// Package emit prints what a probe learns from upstream's code, as rows of the catalog's tables.
package emit

import (
	"fmt"
	"log"
	"strings"
)

// Row prints one row of a table.
func Row(table string, columns ...string) {
	for _, column := range columns {
		if strings.ContainsAny(column, "\t\n") {
			log.Fatalf("%s: column %q holds a separator", table, column)
		}
	}
	fmt.Println(table + "\t" + strings.Join(columns, "\t"))
}

// Name prints one member of a list of names, with an optional detail.
func Name(list, name, detail string) {
	Row("names", list, name, detail)
}

// Names prints members that have no detail.
func Names(list string, names []string) {
	for _, name := range names {
		Name(list, name, "")
	}
}

// Check stops the probe on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// traits joins the words whose condition holds.
type traits []string

func (t *traits) add(condition bool, word string) {
	if condition {
		*t = append(*t, word)
	}
}

func (t *traits) String() string { return strings.Join(*t, ",") }
