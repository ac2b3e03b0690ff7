// Package vector says which vector instructions the kernels for pixels may use.
package vector

import "golang.org/x/sys/cpu"

// Whole returns how many of n items an AVX2 kernel should take, in steps of a
// power of two. The portable code, which gives the same bytes, takes the rest.
func Whole(n, step int) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return n &^ (step - 1)
}
