//go:build !amd64 || purego

package states

func spread(dst []uint8, stride int, words []uint64, mask uint64, shift int) {
	spreadPortable(dst, stride, words, mask, shift)
}

func slideDown(columns, entering, leaving []uint8) bool {
	return slideDownPortable(columns, entering, leaving)
}

func (s *sums) slideAlong(row []uint64, n int, count uint64, centres, entering, leaving []uint8) {
	s.slideAlongPortable(row, n, count, centres, entering, leaving)
}

func addTaps(counts []int32, weights *[4]int32, a, b, c, d []int32) {
	addTapsPortable(counts, weights, a, b, c, d)
}
