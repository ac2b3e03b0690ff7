//go:build !purego

package states

import (
	"unsafe"

	"github.com/liferender/liferender/internal/base/vector"
)

//go:generate go run -C ../tiles/asm . -out ../../states/sums_amd64.s states

// Each of these does as the portable function of its name.

var hasKernels = vector.Whole(side, side) > 0

func spread(dst []uint8, stride int, words []uint64, mask uint64, shift int) {
	if !hasKernels {
		spreadPortable(dst, stride, words, mask, shift)
		return
	}
	_ = dst[(len(words)-1)*stride+side-1]
	spreadAVX2(&dst[0], stride, &words[0], len(words), mask, shift)
}

func slideDown(columns, entering, leaving []uint8) bool {
	if !hasKernels {
		return slideDownPortable(columns, entering, leaving)
	}
	_, _ = entering[len(columns)-1], leaving[len(columns)-1]
	return slideDownAVX2(&columns[0], &entering[0], &leaving[0], len(columns)) != 0
}

func (s *sums) slideAlong(row []uint64, n int, count uint64, centres, entering, leaving []uint8) {
	if !hasKernels {
		s.slideAlongPortable(row, n, count, centres, entering, leaving)
		return
	}
	last := (n - 1) | 31
	_, _, _, _ = row[last/side], centres[last], entering[last], leaving[last]
	slideAlongAVX2(&row[0], &centres[0], &entering[0], &leaving[0], last+1, count, &s.flips[0].dead, len(s.flips)*int(unsafe.Sizeof(flip{})))
}

func addTaps(counts []int32, weights *[4]int32, a, b, c, d []int32) {
	n := vector.Whole(min(len(counts), len(a), len(b), len(c), len(d)), 8)
	if n > 0 {
		addTapsAVX2(&counts[0], &weights[0], &a[0], &b[0], &c[0], &d[0], n)
	}
	addTapsPortable(counts[n:], weights, a[n:], b[n:], c[n:], d[n:])
}

//go:noescape
func spreadAVX2(dst *byte, stride int, words *uint64, count int, mask uint64, shift int)

//go:noescape
func slideDownAVX2(columns, entering, leaving *byte, count int) (some uint64)

//go:noescape
func slideAlongAVX2(words *uint64, centres, entering, leaving *byte, count int, before uint64, flips *uint64, flipBytes int)

//go:noescape
func addTapsAVX2(counts, weights, a, b, c, d *int32, count int)
