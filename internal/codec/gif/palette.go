package gif

import (
	"image/color"
	"math"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/codec"
)

// A layout gives each of the stream's colours a slot in the file's palette. A
// frame's codes start one bit wider than its highest slot, which makes up to a
// fifth of a small frame's size.
type layout struct {
	order       []int // the colour in each slot
	slots       [256]int
	transparent bool // slot 0 is the see-through background
}

// newLayout arranges the colours of the given frames. If more frames will
// follow, it keeps the other colours too, after those.
func newLayout(s codec.Stream, frames []frame, more bool) *layout {
	l := &layout{order: rank(frames), transparent: s.Transparent}
	if s.Transparent {
		l.order = slices.Insert(slices.DeleteFunc(l.order, func(c int) bool { return c == 0 }), 0, 0)
	}
	for c := range s.Palette {
		if more && !slices.Contains(l.order, c) {
			l.order = append(l.order, c)
		}
	}
	for slot, c := range l.order {
		l.slots[c] = slot
	}
	return l
}

// rank orders the colours in use so that many frames need only the first few.
// It fills the slots from the last: each gets the colour that spoils the fewest
// frames, not counting those that a later slot has spoilt already.
func rank(frames []frame) []int {
	var users [256]int
	for _, f := range frames {
		for c := range f.symbols().colors() {
			users[c]++
		}
	}
	var order []int
	for c, n := range users {
		if n > 0 {
			order = append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return users[b] - users[a] })

	unspoilt := slices.Clone(frames)
	for last := len(order) - 1; last > 0; last-- {
		pick, fewest := 0, math.MaxInt
		for i, c := range order[:last+1] {
			if users[c] <= fewest {
				pick, fewest = i, users[c]
			}
		}
		picked := order[pick]
		copy(order[pick:], order[pick+1:last+1])
		order[last] = picked
		unspoilt = slices.DeleteFunc(unspoilt, func(f frame) bool {
			if !f.symbols().has(picked) {
				return false
			}
			for c := range f.symbols().colors() {
				users[c]--
			}
			return true
		})
	}
	return order
}

// noSlot is the see-through slot of a frame that has none.
const noSlot = -1

// fit returns the slot that a frame with the given symbols marks as
// see-through, and the highest slot that it needs. Any slot whose colour the
// frame does not use can stand for keep, so it takes the lowest.
func (l *layout) fit(symbols *symbolSet) (seeThrough, top int) {
	var taken [256]bool
	for c := range symbols.colors() {
		taken[l.slots[c]] = true
		top = max(top, l.slots[c])
	}
	switch {
	case l.transparent:
		return 0, top
	case symbols.has(keep):
		seeThrough = slices.Index(taken[:], false)
		return seeThrough, max(top, seeThrough)
	}
	return noSlot, top
}

// depth returns how many bits number the palette's slots.
func (l *layout) depth(frames []frame, more bool) int {
	top := len(l.order) - 1
	if more && !l.transparent {
		top++ // a later frame may need every colour, and keep
	}
	for _, f := range frames {
		_, needed := l.fit(f.symbols())
		top = max(top, needed)
	}
	return max(bits.Len(uint(max(top, 0))), 1)
}

// appendColors appends the palette, padded with black to 1<<depth slots.
func (l *layout) appendColors(dst []byte, palette []color.NRGBA, depth int) []byte {
	for _, c := range l.order {
		dst = append(dst, palette[c].R, palette[c].G, palette[c].B)
	}
	return append(dst, make([]byte, 3*(1<<depth-len(l.order)))...)
}
