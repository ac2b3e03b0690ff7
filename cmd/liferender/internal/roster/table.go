package roster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A table is a header, and the records above and below it.
type table struct {
	titles  []record
	header  record
	records []record
}

const (
	// plainColumn is the one column of a list that has no header.
	plainColumn    = "name"
	mostTitleLines = 20
)

// findTable tries each separator. The header is the first line that has all the
// columns. Without one, the text must be a plain list: a table is never taken for
// that, since its other columns would be printed with the names.
func findTable(text string, columns []string) (table, error) {
	separators := []rune{',', ';', '\t', '|'}
	first, rest, _ := strings.Cut(text, "\n")
	if told, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); ok && len(told) == 1 {
		text, separators = "\n"+rest, []rune{rune(told[0])}
	}
	var sheets []sheet
	for _, separator := range separators {
		s := split(text, separator)
		if i := s.findHeader(columns); i >= 0 && s.records[i].width > 1 {
			return table{s.records[:i], s.records[i], s.records[i+1:]}, cmp.Or(s.overflow, s.records[i].checkDistinct(columns))
		}
		sheets = append(sheets, s)
	}
	s := slices.MaxFunc(sheets, func(a, b sheet) int { return cmp.Compare(a.splitLines(), b.splitLines()) })
	switch i := s.findHeader(columns); {
	case s.overflow != nil:
		return table{}, s.overflow
	case len(s.records) == 0:
		return table{}, errNoRows
	case i >= 0:
		return s.oneColumn(i)
	}
	return s.plainList(columns)
}

func (s sheet) top() []record { return s.records[:min(len(s.records), mostTitleLines)] }

// findHeader prefers a line of several columns to a title that is one's name.
func (s sheet) findHeader(columns []string) int {
	if i := slices.IndexFunc(s.top(), func(r record) bool { return r.width > 1 && !r.lacks(columns) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(s.top(), func(r record) bool { return !r.lacks(columns) })
}

// splitLines returns the number of records that have the separator.
func (s sheet) splitLines() (n int) {
	for _, r := range s.records {
		n += min(r.width-1, 1)
	}
	return n
}

func (r record) checkDistinct(columns []string) error {
	for _, column := range columns {
		if rest := (record{fields: r.fields[r.index(column)+1:]}); rest.index(column) >= 0 {
			return fmt.Errorf("line %d: two columns are called %q; rename one", r.line, column)
		}
	}
	return nil
}

// oneColumn returns the table whose header, a record of s, is one name alone. Only
// there is a line such as "Lovelace, Ada" known to be one value.
func (s sheet) oneColumn(header int) (table, error) {
	t := table{s.records[:header], s.records[header], s.records[header+1:]}
	for i, r := range t.records {
		if s.separator == ',' && r.isWide() && !strings.Contains(r.raw, `",`) && strings.Count(r.raw, ", ") == len(r.fields)-1 {
			t.records[i].fields = []string{r.text()}
		}
	}
	return t, checkTitles(t.titles, t.header)
}

// plainList returns the names of a sheet that has no header with the columns.
func (s sheet) plainList(columns []string) (table, error) {
	count, doubt := countHeadings(s.records)
	t := table{titles: s.records[:count], header: record{fields: []string{plainColumn}, width: 1}, records: s.records[count:]}
	if len(t.records) == 0 {
		return t, errNoRows
	}
	wide := slices.IndexFunc(t.records, func(r record) bool { return r.isWide() || len(r.fields) != len(t.records[0].fields) })
	if wide >= 0 || t.header.lacks(columns) {
		return t, s.missing(columns, t.records[max(wide, 0)])
	}
	for i, r := range t.records {
		t.records[i].fields = r.values()
	}
	stripBullets(t.records)
	return t, doubt
}

// missing says which column s lacks, and which it has. odd is a record to show if
// its first lines have only one value each.
func (s sheet) missing(columns []string, odd record) error {
	found := slices.MaxFunc(s.top(), func(a, b record) int { return cmp.Compare(len(a.values()), len(b.values())) })
	if !found.isWide() {
		found = s.records[0]
		if odd.isWide() {
			found = odd
		}
	}
	lacking := columns[max(slices.IndexFunc(columns, func(c string) bool { return found.index(c) < 0 }), 0)]
	advice := "name one of those, or add a header"
	if !found.isWide() {
		advice = "without a header, a list has only {name}, all in one column"
	} else if s.separator == ',' && strings.Contains(found.raw, ", ") {
		advice += "; if each line is one name, make the first line: name"
	}
	return fmt.Errorf("has no column {%s}; line %d has %.400s; %s", lacking, found.line, "{"+strings.Join(found.values(), "}, {")+"}", advice)
}
