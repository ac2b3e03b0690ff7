// Package roster reads the list of --each: a table as a spreadsheet saves it, or
// a name on each line.
package roster

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Query says what is wanted of a list.
type Query struct {
	// A row is skipped if it is blank in one of the Needed columns, or in all columns.
	Needed, Optional []string
	// Encoding names that of a list that is not Unicode.
	Encoding string
}

// A Roster is the rows of a list.
type Roster struct {
	Rows []Row
	// Warnings list the rows that lack a value, and Notes the lines that are no rows.
	Warnings, Notes []string
}

// A Row has the values of the columns that were asked for.
type Row struct {
	Line   int
	values map[string]string
}

// Get returns the value in a column.
func (r Row) Get(column string) string { return r.values[fold(column)] }

const mostRows = 10_000

var (
	errNoRows   = errors.New("has no rows")
	errManyRows = fmt.Errorf("has more than the limit of %d rows; split it", mostRows)
	errLongLine = fmt.Errorf("has a line that is longer than the limit of %d MiB", longestRecord>>20)
)

// Read returns the rows of a list.
func Read(r io.Reader, q Query) (*Roster, error) {
	text, err := readText(r, q.Encoding)
	if err != nil {
		return nil, err
	}
	columns := slices.Concat(q.Needed, q.Optional)
	t, err := findTable(text, columns)
	if err != nil {
		return nil, err
	}
	var roster Roster
	var warnings tally
	passed := t.titles
	for _, record := range t.records {
		if slices.EqualFunc(record.fields, t.header.fields, strings.EqualFold) || record.isAside() { // a header recurs where lists were joined
			passed = append(passed, record)
			continue
		}
		row, err := t.row(record, columns)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", record.line, err)
		}
		switch blank := slices.IndexFunc(columns, func(c string) bool { return row.Get(c) == "" }); {
		case blank < 0:
		case blank < len(q.Needed) || len(row.values) == 0:
			warnings.add("skipped, with nothing for {"+columns[blank]+"}", row.Line)
			continue
		default:
			warnings.add("nothing for {"+columns[blank]+"}", row.Line)
		}
		roster.Rows = append(roster.Rows, row)
	}
	roster.Warnings, roster.Notes = warnings.texts(), describePassed(passed)
	switch n := len(roster.Rows); {
	case n == 0 && roster.Warnings != nil:
		return nil, fmt.Errorf("%w to use; %.200s", errNoRows, roster.Warnings[0])
	case n == 0:
		return nil, errNoRows
	case n > mostRows:
		return nil, errManyRows
	}
	return &roster, nil
}

var (
	address = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s@]@[^\s@]+\.\pL\pL`) })
	// joined finds a separator, but not the comma of "Lovelace, Ada".
	joined = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[;|，]|,\S`) })
)

// row returns the values of a record.
func (t table) row(r record, columns []string) (Row, error) {
	row := Row{r.line, map[string]string{}}
	if r.hasOpenQuote() {
		return row, errors.New("a quotation mark is not closed")
	}
	if len(r.fields) > t.header.width {
		return row, fmt.Errorf("has %d values, and the header only %d; put quotes around a value with a separator in it", len(r.fields), t.header.width)
	}
	for _, column := range columns {
		i := t.header.index(column)
		if i >= len(r.fields) || r.fields[i] == "" {
			continue
		}
		if err := r.checkValue(column, r.fields[i]); err != nil {
			return row, err
		}
		row.values[fold(column)] = r.fields[i]
	}
	return row, nil
}

// checkValue keeps the other columns off a card where a row has lost a value, has
// another separator, or is quoted whole.
func (r record) checkValue(column, value string) error {
	isName := hasNoun(column) && !strings.Contains(fold(column), "mail")
	several := !r.isWide() && (joined().MatchString(value) || strings.Contains(strings.TrimSpace(r.raw), "\t"))
	switch hasAddress := address().MatchString(value); {
	case several && (isName || hasAddress):
		return fmt.Errorf("{%s} would be %.60q, which is several values; give each its own column, under a header", column, value)
	case isName && hasAddress:
		return fmt.Errorf("{%s} would be %.60q, which has an e-mail address; mend the row, or to print addresses call their column email", column, value)
	}
	return nil
}

// A tally is the lines of which each thing is to be said.
type tally struct {
	things []string
	lines  map[string][]string
}

func (t *tally) add(thing string, line int) {
	if t.lines == nil {
		t.lines = map[string][]string{}
	}
	if t.lines[thing] == nil {
		t.things = append(t.things, thing)
	}
	t.lines[thing] = append(t.lines[thing], strconv.Itoa(line))
}

func (t *tally) texts() (all []string) {
	for _, thing := range t.things {
		noun := "line"
		if len(t.lines[thing]) > 1 {
			noun = "lines"
		}
		all = append(all, fmt.Sprintf("%s: %s %s", thing, noun, strings.Join(t.lines[thing], ", ")))
	}
	return all
}

func describePassed(records []record) []string {
	var notes tally
	for _, r := range records {
		notes.add(fmt.Sprintf("%.60q is not taken for a row", r.text()), r.line)
	}
	return notes.texts()
}
