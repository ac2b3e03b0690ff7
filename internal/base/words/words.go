// Package words names the values of a mode, and reads those names.
package words

import (
	"fmt"
	"slices"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
)

// A List has the word for each value from 0 on, or "" for one that has none.
type List[T ~int] []string

// String returns the word for v, or its type and number if it is out of range.
func (l List[T]) String(v T) string {
	if v < 0 || int(v) >= len(l) {
		_, name, _ := strings.Cut(fmt.Sprintf("%T", v), ".")
		return fmt.Sprintf("%s(%d)", name, int(v))
	}
	return l[v]
}

// A Menu is the values from which one is chosen by its word.
type Menu[T fmt.Stringer] []T

// Words returns that of each value.
func (m Menu[T]) Words() (all []string) {
	for _, v := range m {
		all = append(all, v.String())
	}
	return all
}

// Parse returns the value of a word, in any case.
func (m Menu[T]) Parse(typed string) (v T, err error) {
	all := m.Words()
	if i := slices.Index(all, strings.ToLower(strings.TrimSpace(typed))); i >= 0 {
		return m[i], nil
	}
	return v, fault.Input.Errorf("", "%q is unknown; %s", typed, suggest.Hint(typed, all, "use "+strings.Join(all, ", ")))
}
