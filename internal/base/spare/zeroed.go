package spare

import "slices"

// Zeroed returns n zeros, in the memory of s if they fit.
func Zeroed[S ~[]T, T any](s S, n int) S {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
