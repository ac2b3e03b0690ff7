package roster

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A record is a line with something on it. Its fields end with the last that is
// not empty, and width counts the others too.
type record struct {
	line, width int
	fields      []string
	raw         string
	// apart is true if a line with nothing, or only a rule, is above it.
	apart bool
}

// values returns the fields that are not empty.
func (r record) values() []string {
	return slices.DeleteFunc(slices.Clone(r.fields), func(field string) bool { return field == "" })
}

func (r record) isWide() bool { return len(r.values()) > 1 }

// text returns the values as one.
func (r record) text() string { return strings.Join(r.values(), ", ") }

func (r record) index(column string) int {
	column = fold(column)
	return slices.IndexFunc(r.fields, func(field string) bool { return fold(field) == column })
}

func (r record) lacks(columns []string) bool {
	return slices.ContainsFunc(columns, func(c string) bool { return r.index(c) < 0 })
}

func (r record) hasOpenQuote() bool {
	return strings.Count(r.raw, `"`)%2 == 1 && slices.ContainsFunc(r.fields, func(f string) bool { return strings.HasPrefix(f, `"`) })
}

const (
	// mostLines has room for titles and totals beside the rows.
	mostLines = mostRows + 1000
	// longestRecord is in bytes. It bounds the search for a closing quote.
	longestRecord = 1 << 20
)

// A sheet is a text as one separator splits it.
type sheet struct {
	separator rune
	records   []record
	// overflow is the limit at which splitting stopped, if it did.
	overflow error
}

func split(text string, separator rune) sheet {
	s, blank := sheet{separator: separator}, " \t\n"+string(separator)
	for line, count, apart := 1, 0, false; ; count++ {
		// A spreadsheet may save a million empty rows, so they are passed at once.
		empty := strings.LastIndexByte(text[:len(text)-len(strings.TrimLeft(text, blank))], '\n') + 1
		if text, line = text[empty:], line+strings.Count(text[:empty], "\n"); text == "" {
			return s
		}
		fields, raw := firstRecord(text[:min(len(text), longestRecord+1)], separator)
		if len(raw) > longestRecord {
			s.overflow = errLongLine
		} else if count == mostLines {
			s.overflow = errManyRows
		}
		if s.overflow != nil {
			return s
		}
		r := record{line: line, width: len(fields), raw: raw, apart: apart || empty > 0}
		text, line = text[len(raw):], line+strings.Count(raw, "\n")
		for i, field := range fields {
			if fields[i] = tidy(field); fields[i] != "" {
				r.fields = fields[:i+1]
			}
		}
		if apart = r.fields == nil || isDecoration(raw); !apart {
			s.records = append(s.records, r)
		}
	}
}

// isDecoration knows the rules and fences of a list that was typed, or copied from a page.
func isDecoration(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "```") || strings.Trim(line, "-=_*:+|,; \t") == ""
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

// tidy returns a field as its reader sees it in a spreadsheet, on one line.
func tidy(field string) string {
	field = strings.TrimFunc(field, func(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' })
	// This is how a spreadsheet is made to keep leading zeros.
	if inner, ok := strings.CutPrefix(field, `="`); ok && strings.HasSuffix(inner, `"`) {
		field = inner[:len(inner)-1]
	}
	return norm.NFC.String(strings.Join(strings.Fields(field), " "))
}
