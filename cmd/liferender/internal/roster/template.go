package roster

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Template is a text in which {column} stands for a row's value, and {{ and }}
// for one brace.
type Template string

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{|\}\}|\{[^{}]+\}`) })

// Columns returns those that t names.
func (t Template) Columns() (all []string) {
	t.Fill(func(column string) string {
		all = append(all, column)
		return ""
	})
	return all
}

// Fill returns t with a value for each column. Values are not looked at again.
func (t Template) Fill(value func(column string) string) string {
	return placeholder().ReplaceAllStringFunc(string(t), func(match string) string {
		if len(match) == 2 {
			return match[:1]
		}
		return value(match[1 : len(match)-1])
	})
}

// fold gives "First name", "first_name" and "FIRSTNAME:" one spelling.
func fold(column string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || strings.ContainsRune("_-.:*", c) {
			return -1
		}
		return unicode.ToLower(c)
	}, norm.NFC.String(column))
}
