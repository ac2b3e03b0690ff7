package webp

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/base/spare"
)

const (
	// nearCodes is the number of distance codes that name a nearby pixel: up
	// to 7 rows above, and from 8 columns left to 7 right.
	nearCodes = 120
	// maxDistance keeps a distance code within the 20 bits of a token.
	maxDistance = 1<<20 - 1 - nearCodes
)

// nearOffsets lists the columns left and rows up that codes 1 to 120 stand
// for. The format orders them by distance, then by how far they are aside,
// with left before right.
var nearOffsets = sync.OnceValue(func() []image.Point {
	var offsets []image.Point
	for up := range 8 {
		for left := -7; left <= 8; left++ {
			if up > 0 || left > 0 {
				offsets = append(offsets, image.Pt(left, up))
			}
		}
	}
	slices.SortFunc(offsets, func(a, b image.Point) int {
		return cmp.Or(a.X*a.X+a.Y*a.Y-b.X*b.X-b.Y*b.Y, a.X*a.X-b.X*b.X, b.X-a.X)
	})
	return offsets
})

// distanceCodes holds the near code, or 0, for each short distance in a
// picture of one width.
type distanceCodes []uint8

func (d *distanceCodes) reset(width int) {
	*d = spare.Zeroed(*d, 7*width+9)
	for i, offset := range slices.Backward(nearOffsets()) {
		if distance := offset.Y*width + offset.X; distance > 0 {
			(*d)[distance] = uint8(i + 1)
		}
	}
}

// code returns the smallest code for a copy from so many pixels back.
func (d distanceCodes) code(distance int32) uint32 {
	if int(distance) < len(d) && d[distance] != 0 {
		return uint32(d[distance])
	}
	return uint32(distance) + nearCodes
}
