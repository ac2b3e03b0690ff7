package svg

import (
	"slices"
	"strings"
)

// screen is what a picture is seen on: light, plain and still.
var screen = [...][2]string{
	{"prefers-color-scheme", "light"}, {"prefers-reduced-motion", "reduce"}, {"prefers-contrast", "no-preference"},
	{"prefers-reduced-transparency", "no-preference"}, {"forced-colors", "none"}, {"inverted-colors", "none"},
	{"-ms-high-contrast", "none"}, {"color-gamut", "srgb"}, {"dynamic-range", "standard"}, {"hover", "none"}, {"pointer", "none"},
}

// suits reports whether any of a list of media queries holds, as an empty list does.
func (j *job) suits(list string) bool {
	list = strings.NewReplacer("(", " (", ")", ") ").Replace(strings.ToLower(list))
	return slices.ContainsFunc(strings.Split(list, ","), func(query string) bool {
		holds, negated, either := true, false, false
		for _, word := range words(query) {
			switch {
			case !j.spend(200 + 10*len(word)):
			case word == "not":
				negated = true
			case word == "or":
				either = true
			case word == "and" || word == "only":
			case either:
				holds = holds || j.holds(word)
			default:
				holds = holds && j.holds(word)
			}
		}
		return holds != negated
	})
}

// holds judges a kind of medium, or one feature in brackets.
func (j *job) holds(test string) bool {
	if !strings.HasPrefix(test, "(") {
		return test == "all" || test == "screen"
	}
	feature := strings.Join(strings.Fields(strings.TrimSuffix(test[1:], ")")), "")
	name, value, _ := strings.Cut(feature, ":")
	for _, fact := range screen {
		if name == fact[0] {
			return value == fact[1] || value == "" && fact[1] != "none" && fact[1] != "no-preference"
		}
	}
	// A logo that has a plainer form for small sizes is seen in its full one.
	for _, extent := range []string{"width", "height"} {
		for _, form := range []string{"min-" + extent + ":", extent + ">=", extent + ">", "max-" + extent + ":", extent + "<=", extent + "<"} {
			rest, ok := strings.CutPrefix(feature, form)
			if n, isLength := absolute(rest, true); ok && isLength {
				if strings.HasPrefix(form, "min") || strings.Contains(form, ">") {
					return side >= n
				}
				return side <= n
			}
		}
	}
	j.refuse("the media query %.40q", test)
	return false
}
