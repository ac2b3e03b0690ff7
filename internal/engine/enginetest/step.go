package enginetest

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// Step returns the field that follows f, which is the given generation. It
// works a cell at a time from the definitions. Cells off the board are dropped.
func Step(f *cells.Field, r rule.Rule, b rule.Board, generation int64) *cells.Field {
	f = f.Cropped(b.Rect())
	if r.Stateful() {
		return stepStates(f, r, b)
	}
	if r.Family() == rule.Wide {
		return stepWide(f, r, b)
	}
	next := new(cells.Field)
	dying := f.AllDying()
	for p := range dying.All() {
		if state := int(f.State(p)) + 1; state < r.States() {
			next.AddRun(p, 1, uint8(state))
		}
	}
	for p := range candidates(&f.Live, b).All() {
		switch {
		case dying.Has(p):
		case shown(r, arrangement(&f.Live, b, p), generation):
			next.Live.Add(p)
		case f.Live.Has(p) && r.States() > 2:
			next.AddRun(p, 1, 2)
		}
	}
	return next
}

// candidates returns the cells of the board that have a live cell in their
// square. Being neighbours is mutual on every board, so these are the squares
// of the live cells.
func candidates(live *cells.Set, b rule.Board) *cells.Set {
	s := new(cells.Set)
	for p := range live.All() {
		for _, q := range square(p) {
			s.Add(onBoard(b, q))
		}
	}
	return s.Cropped(b.Rect())
}

// square returns p and its neighbours in reading order.
func square(p image.Point) (s [9]image.Point) {
	for i := range s {
		s[i] = p.Add(image.Pt(i%3-1, i/3-1))
	}
	return s
}

func arrangement(live *cells.Set, b rule.Board, p image.Point) (a rule.Arrangement) {
	for _, q := range square(p) {
		a <<= 1
		if live.Has(onBoard(b, q)) {
			a |= 1
		}
	}
	return a
}

// shown is r.Next for cells that are stored as their difference from the
// background, which B0 makes live always or on odd generations.
func shown(r rule.Rule, a rule.Arrangement, generation int64) bool {
	const full = rule.Moore | rule.Centre
	background := func(generation int64) bool {
		return r.Next(0) && (r.Next(full) || generation%2 != 0)
	}
	if background(generation) {
		a ^= full
	}
	return r.Next(a) != background(generation+1)
}

// onBoard returns the cell that p stands for, which is at most one cell off
// the board. Beyond a dead edge that is p itself.
func onBoard(b rule.Board, p image.Point) image.Point {
	x, y, w, h := p.X, p.Y, b.Width, b.Height
	overX, overY := over(x, w), over(y, h)
	switch {
	case b.Edge == rule.Dead || overX == 0 && overY == 0:
		return p
	case b.Edge == rule.Torus:
		return image.Pt(mod(x+b.Shift.X*overY, w), mod(y+b.Shift.Y*overX, h))
	case b.Edge == rule.Klein:
		if b.TwistTop && overY != 0 {
			x = w - 1 - x - kleinShift(b.Shift.X, w)
		} else if !b.TwistTop && overX != 0 {
			y = h - 1 - y - kleinShift(b.Shift.Y, h)
		}
		return image.Pt(mod(x, w), mod(y, h))
	case overX != 0 && overY != 0:
		return image.Pt(x-overX, y-overY)
	case b.Edge == rule.Cross && overY != 0:
		return image.Pt(w-1-x, mod(y, h))
	case b.Edge == rule.Cross:
		return image.Pt(mod(x, w), h-1-y)
	default:
		return image.Pt(y-overY, x-overX)
	}
}

// over returns -1 before an axis of the given size, 1 after it, and otherwise 0.
func over(v, size int) int {
	switch {
	case size > 0 && v < 0:
		return -1
	case size > 0 && v >= size:
		return 1
	}
	return 0
}

func mod(v, size int) int {
	if size == 0 {
		return v
	}
	return (v%size + size) % size
}

func kleinShift(shift, size int) int {
	if shift != 0 && size%2 == 0 {
		return 1
	}
	return 0
}
