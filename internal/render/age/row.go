package age

import (
	"math/bits"

	"github.com/liferender/liferender/internal/cells"
)

// stamps has the time at which each cell of a tile's row last changed.
type stamps [cells.Side]uint16

// stampPortable sets the time of the cells in change.
func (s *stamps) stampPortable(change uint64, now uint16) {
	for change != 0 {
		// Four at a time. If there are fewer, the last is stamped again.
		last := uint64(1) << ((bits.Len64(change) - 1) & 63)
		second := change & (change - 1)
		third := second & (second - 1)
		fourth := third & (third - 1)
		s[column(change)], s[column(second|last)], s[column(third|last)], s[column(fourth|last)] = now, now, now, now
		change = fourth & (fourth - 1)
	}
}

// A row is one of a tile's past.
type row struct {
	live, recent uint64
	changed      *stamps // nil if there never was a recent cell
}

// A table turns the times of a row into shades.
type table struct {
	live, dead []uint8
	// joined has live and then dead, for the vector kernel, if they fit.
	joined [256]uint8
	fits   bool
}

func newTable(s Shades) table {
	t := table{live: s.Live, dead: s.Dead}
	if t.fits = len(s.Live)+len(s.Dead) <= len(t.joined); t.fits {
		copy(t.joined[copy(t.joined[:], s.Live):], s.Dead)
	}
	return t
}

// shadePortable sets dst[left+x], which is 0, for each cell x of r that is in mask.
// It returns those of them that were recent, and are no longer.
func (t *table) shadePortable(dst []uint8, left int, r row, mask uint64, now uint16) (done uint64) {
	live, recent := r.live&mask, r.recent&mask
	oldest := t.live[len(t.live)-1]
	for old := live &^ recent; old != 0; old &= old - 1 {
		dst[left+bits.TrailingZeros64(old)] = oldest
	}
	if recent == 0 {
		return 0
	}
	return lookUp(dst, left, recent&live, r.changed, now, t.live) | lookUp(dst, left, recent&^live, r.changed, now, t.dead)
}

// lookUp shades the given cells by the time since they changed, and returns
// those that have reached the end of the table.
func lookUp(dst []uint8, left int, which uint64, changed *stamps, now uint16, table []uint8) (done uint64) {
	last := len(table) - 1
	for ; which != 0; which &= which - 1 {
		x := bits.TrailingZeros64(which) & (cells.Side - 1)
		since := int(now - changed[x])
		// All ones while since < last; a branch here would be a coin toss.
		young := (since - last) >> 63
		dst[left+x] = table[last+(since-last)&young]
		done |= which & -which &^ uint64(young)
	}
	return done
}
