// Package words names the values of a mode, for its String and Parse functions.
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

// Parse returns the value of a word, in any case.
func (l List[T]) Parse(typed string) (T, error) {
	word := strings.ToLower(strings.TrimSpace(typed))
	if i := slices.Index(l, word); i >= 0 && word != "" {
		return T(i), nil
	}
	all := slices.DeleteFunc(slices.Clone(l), func(word string) bool { return word == "" })
	return 0, fault.Input.Errorf("", "%q is unknown; %s", typed, suggest.Hint(typed, all, "use "+strings.Join(all, ", ")))
}
