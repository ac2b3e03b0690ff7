//go:build !purego

package age

import (
	"math/bits"

	"github.com/liferender/liferender/internal/base/vector"
	"github.com/liferender/liferender/internal/cells"
)

//go:generate go run -C ../../engine/tiles/asm . -out ../../../render/age/row_amd64.s age

var hasKernels = vector.Whole(cells.Side, cells.Side) > 0

func (s *stamps) stamp(change uint64, now uint16) {
	if hasKernels {
		stampAVX2(&s[0], change, uint64(now))
		return
	}
	s.stampPortable(change, now)
}

// shade is shadePortable, for a mask that is one run of cells.
func (t *table) shade(dst []uint8, left int, r row, mask uint64, now uint16) (done uint64) {
	if !hasKernels || !t.fits || r.changed == nil {
		return t.shadePortable(dst, left, r, mask, now)
	}
	var spare [cells.Side]uint8
	whole, to := mask == ^uint64(0), &spare
	if whole {
		to = (*[cells.Side]uint8)(dst[left:])
	}
	done = shadeAVX2(&to[0], &r.changed[0], r.live, r.recent, uint64(now), &t.joined[0], len(t.live)-1, len(t.dead)-1, len(t.live)+len(t.dead))
	if !whole {
		first := bits.TrailingZeros64(mask)
		copy(dst[left+first:], spare[first:bits.Len64(mask)])
	}
	return done & r.recent & mask
}

//go:noescape
func stampAVX2(row *uint16, change, now uint64)

//go:noescape
func shadeAVX2(dst *byte, row *uint16, live, recent, now uint64, table *byte, lastLive, lastDead, entries int) (done uint64)
