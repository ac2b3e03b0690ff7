// Package suggest finds the name that a user probably meant.
package suggest

import (
	"fmt"
	"strings"
)

// Nearest returns the name that typed is a near miss of, if there is one.
func Nearest(typed string, names []string) (string, bool) {
	a := []rune(strings.ToLower(typed))
	best, least := "", min(1+len(a)/4, 3)+1
	for _, name := range names {
		lower := strings.ToLower(name)
		b := []rune(lower)
		if len(a) > 2*len(b)+3 {
			continue
		}
		d := distance(a, b)
		if len(a) >= 3 && strings.Contains(lower, string(a)) {
			d = min(d, 1)
		}
		if d < least && d < len(a) {
			best, least = name, d
		}
	}
	return best, best != ""
}

// Hint returns `did you mean "x"?` for a near miss, and otherwise fallback.
func Hint(typed string, names []string, fallback string) string {
	if name, ok := Nearest(typed, names); ok {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return fallback
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			d[i][j] = min(change, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
