// Package roster reads the list of --each: a table as a spreadsheet saves it, or
// a name on each line.
package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Roster is the rows of a list.
type Roster struct {
	Rows     []Row
	Warnings []string
}

// A Row has the values of the columns that were asked for.
type Row struct {
	Line   int
	values map[string]string
}

// Get returns the value in a column.
func (r Row) Get(column string) string { return r.values[fold(column)] }

const (
	mostRows = 10_000
	// plainColumn is the one column of a list that has no header.
	plainColumn = "name"
)

// Read returns the rows of a list that has the given columns.
func Read(r io.Reader, columns []string) (*Roster, error) {
	text, guessed, err := readText(r)
	if err != nil {
		return nil, err
	}
	t, err := findTable(text, columns)
	if err != nil {
		return nil, err
	}
	roster := new(Roster)
	if guessed {
		roster.Warnings = []string{"it is not UTF-8, so it was read as Windows-1252; if accents look wrong, save it as CSV UTF-8"}
	}
	for _, record := range t.records {
		if err := roster.add(t, record, columns); err != nil {
			return nil, fmt.Errorf("line %d: %w", record.line, err)
		}
	}
	switch n := len(roster.Rows); {
	case n == 0:
		return nil, errors.New("has no rows")
	case n > mostRows:
		return nil, fmt.Errorf("has %d rows, and the limit is %d", n, mostRows)
	}
	return roster, nil
}

func (r *Roster) add(t table, record record, columns []string) error {
	if slices.Equal(record.fields, t.header.fields) { // as where two lists were joined
		return nil
	}
	if record.unclosed {
		return errors.New("a quotation mark is not closed")
	}
	if len(record.fields) > t.header.width {
		return fmt.Errorf("has %d values for %d columns; put quotes around a value with a separator in it", len(record.fields), t.header.width)
	}
	row, blank := Row{record.line, map[string]string{}}, []string{}
	for _, column := range columns {
		if i := t.header.index(column); i < len(record.fields) && record.fields[i] != "" {
			row.values[fold(column)] = record.fields[i]
		} else if !slices.Contains(blank, column) {
			blank = append(blank, column)
		}
	}
	switch {
	case len(row.values) == 0:
		return fmt.Errorf("has nothing for {%s}", blank[0])
	case len(blank) > 0:
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d has nothing for {%s}", record.line, blank[0]))
	}
	r.Rows = append(r.Rows, row)
	return nil
}

// A record is a line with something on it. Its fields end with the last that is
// not empty, and width counts the others too.
type record struct {
	line, width int
	fields      []string
	// tight is true if a separator has no space after it.
	tight, unclosed bool
}

func (r record) index(column string) int {
	return slices.IndexFunc(r.fields, func(field string) bool { return fold(field) == fold(column) })
}

func (r record) lacks(columns []string) bool {
	return slices.ContainsFunc(columns, func(c string) bool { return r.index(c) < 0 })
}

type table struct {
	header  record
	records []record
}

// none is a separator that no text has, so that each line is one field.
const none = '\x01'

// findTable tries each separator. The header is the first line that has all the
// columns, which passes over any title.
func findTable(text string, columns []string) (table, error) {
	const mostTitleLines = 20
	separators := []rune{none, ',', ';', '\t', '|'}
	if first, rest, _ := strings.Cut(text, "\n"); len(strings.Trim(first, `"`)) == 5 && strings.HasPrefix(strings.Trim(first, `"`), "sep=") {
		text, separators = "\n"+rest, []rune{none, rune(strings.Trim(first, `"`)[4])}
	}
	var widest []record
	for _, separator := range separators {
		records := split(text, separator)
		for i, header := range records[:min(len(records), mostTitleLines)] {
			if !header.lacks(columns) {
				return table{header, records[i+1:]}, header.checkDistinct(columns)
			}
		}
		if len(records) > 0 && (widest == nil || isTable(records) && records[len(records)-1].width > widest[len(widest)-1].width) {
			widest = records
		}
	}
	return plainList(widest, columns)
}

func (r record) checkDistinct(columns []string) error {
	for _, column := range columns {
		if rest := (record{fields: r.fields[r.index(column)+1:]}); rest.index(column) >= 0 {
			return fmt.Errorf("line %d: two columns are called %q; rename one", r.line, column)
		}
	}
	return nil
}

// isTable reports whether the last lines have the same number of fields.
func isTable(records []record) bool {
	last := records[len(records)/2:]
	return !slices.ContainsFunc(last, func(r record) bool { return r.width != last[0].width || r.width == 1 }) &&
		(len(records) > 1 || len(records[0].fields) == 1) && !listsNames(records)
}

// listsNames reports whether lines are like "Lovelace, Ada": a spreadsheet would
// put no space after its separator.
func listsNames(records []record) bool {
	return !slices.ContainsFunc(records, func(r record) bool { return r.tight })
}

// plainList returns records that have no header with the columns.
func plainList(records []record, columns []string) (table, error) {
	if len(records) == 0 {
		return table{}, errors.New("has no rows")
	}
	header := record{fields: []string{plainColumn}, width: 1}
	wide := slices.IndexFunc(records, func(r record) bool { return len(r.fields) > 1 })
	if wide >= 0 || header.lacks(columns) {
		found := records[max(wide, 0)]
		missing := columns[max(slices.IndexFunc(columns, func(c string) bool { return found.index(c) < 0 }), 0)]
		return table{}, fmt.Errorf("has no column {%s}; line %d has %.200q, and a list without a header has only {%s}",
			missing, found.line, strings.Join(found.fields, ", "), plainColumn)
	}
	if slices.Contains([]string{"names", "firstname", "fullname"}, fold(records[0].fields[0])) {
		records = records[1:]
	}
	return table{header, records}, nil
}

// split returns the records of a text.
func split(text string, separator rune) (all []record) {
	for line := 1; text != ""; {
		fields, raw := firstRecord(text, separator)
		r := record{line: line, width: len(fields), tight: strings.Count(raw, string(separator)) > strings.Count(raw, ", ")}
		r.unclosed = strings.Count(raw, `"`)%2 == 1 && slices.ContainsFunc(fields, func(f string) bool { return strings.HasPrefix(f, `"`) })
		text, line = text[len(raw):], line+strings.Count(raw, "\n")
		for i, field := range fields {
			if fields[i] = tidy(field); fields[i] != "" {
				r.fields = fields[:i+1]
			}
		}
		// A fence comes with a list that was copied from a chat or a page.
		if r.fields != nil && !strings.HasPrefix(r.fields[0], "```") {
			all = append(all, r)
		}
	}
	return all
}

// firstRecord returns the fields at the start of a text, and what they took of it.
// A line whose quotes are not those of CSV was typed, and they are part of a name.
func firstRecord(text string, separator rune) (fields []string, raw string) {
	raw = strings.SplitAfterN(text, "\n", 2)[0]
	if strings.Contains(raw, `"`) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		if fields, err := reader.Read(); err == nil {
			return fields, text[:reader.InputOffset()]
		}
	}
	return strings.Split(raw, string(separator)), raw
}
