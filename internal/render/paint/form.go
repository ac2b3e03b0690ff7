package paint

import "math"

// A form is how much of its square a cell of some shade fills.
type form int

const (
	wholeForm form = iota
	ringForm       // a cell that is about to be born
	smallForm      // a trail, where it must not be taken for a live cell
	tenthForm      // a tenth as wide; those of two to nine tenths follow
	forms     = tenthForm + 9
)

// formOf returns that of a cell with a share of its usual width.
func formOf(size float64) form {
	if tenths := max(int(math.Round(10*size)), 1); tenths < 10 {
		return tenthForm + form(tenths-1)
	}
	return wholeForm
}

// size returns the share of its usual width that a cell has before any margin.
func (f form) size() float64 {
	if f < tenthForm {
		return 1
	}
	return float64(f-tenthForm+1) / 10
}

// margin returns the width of a ring, or what a small cell leaves around it; or 0 if
// a cell of that side is whole.
func (f form) margin(side int) int {
	switch {
	case f == wholeForm || f >= tenthForm || side < 3:
		return 0
	case f == ringForm:
		return max((side+4)/9, 1)
	}
	return max(side/3, 1)
}
