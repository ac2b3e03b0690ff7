package marks

import (
	"image"
	"math"
	"strconv"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// RulerInset returns the room that rulers take, to the left and above, for a view of
// about so many cells.
func RulerInset(view image.Rectangle, size float64) image.Point {
	view = view.Inset(-view.Dy() / 2)
	digits := max(len(strconv.Itoa(view.Min.Y)), len(strconv.Itoa(view.Max.Y)), 2)
	return image.Pt(int(size*(0.6*float64(digits)+1.1))&^1, int(size*1.9)&^1)
}

// Rulers returns the marks that number the cells of a look along two edges. view
// gives the view to number, for the one shown.
func Rulers(look Sheet, size float64, view func(camera.View) camera.View) Part {
	inset, stage, page := look.Inset, look.Stage, look.Palette.Background()
	ink, tick := script.QuietInk(page), max(int(0.4*size), 2)
	return func(s script.Facts) (marks []script.Mark) {
		v := view(s.View)
		seen := v.Cells(stage)
		digits := max(len(strconv.Itoa(seen.Min.X)), len(strconv.Itoa(seen.Max.X)))
		step := roundStep(size * (0.6*float64(digits) + 1) / v.Scale())
		// Columns of hexagons lean. Their ticks do too, from where they cross the top.
		lean := v.Lattice.Lean() / v.Lattice.Rise()
		var numbers []script.Mark
		for x := whole.CeilDiv(seen.Min.X, step) * step; x < seen.Max.X; x += step {
			at, below := v.Centre(image.Rect(x, seen.Min.Y, x+1, seen.Min.Y+1))
			if at += lean * below; at >= 0 && at+lean*float64(tick)+0.3*size*float64(digits) < float64(stage.X) {
				left := inset.X + int(at)
				for from, to := 0, 1; to <= tick; to++ {
					if next := inset.X + int(at+lean*float64(to)); next != left || to == tick {
						marks = append(marks, script.Box(image.Rect(left, inset.Y-to, left+1, inset.Y-from), ink))
						left, from = next, to
					}
				}
				numbers = append(numbers, text(strconv.Itoa(x), float64(left), 0.8*size, 0.5, size, ink))
			}
		}
		for y := whole.CeilDiv(seen.Min.Y, step) * step; y < seen.Max.Y; y += step {
			if _, at := v.Centre(image.Rect(0, y, 1, y+1)); at >= 0 && at+size/2 < float64(stage.Y) {
				top := inset.Y + int(at)
				marks = append(marks, script.Box(image.Rect(inset.X-tick, top, inset.X, top+1), ink))
				numbers = append(numbers, text(strconv.Itoa(y), float64(inset.X-tick-2), float64(top), 1, size, ink))
			}
		}
		return append(marks, numbers...)
	}
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that is at least so large.
func roundStep(least float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range [...]int{power, 2 * power, 5 * power} {
			if float64(step) >= least || power > math.MaxInt/100 {
				return step
			}
		}
	}
}

// LeastCountCell is the fewest pixels along a cell that has room for a digit.
const LeastCountCell = 10

// Counts returns the marks that write each cell's live neighbours in it.
func Counts(look Sheet) Part {
	page, stage := look.Palette.Background(), image.Rectangle{Max: look.Stage}.Add(look.Inset)
	onCell := ink.PageOf(look.Palette)
	return func(s script.Facts) (marks []script.Mark) {
		cell := s.View.Scale()
		if cell < LeastCountCell {
			return nil
		}
		// The gap is all on one side of a square, and all round a hexagon.
		across, down := look.Lattice.Across(cell/2, cell/2)
		if look.Lattice == cells.Squares {
			across = (cell - float64(min(look.Gap, 2))) / 2
			down = across
		}
		for _, live := range [...]uint8{0, script.IsLive} {
			for i, n := range s.Neighbours {
				if n == 0 || n&script.IsLive != live {
					continue
				}
				x, y := s.View.Position(s.Window.Origin.Add(image.Pt(i%s.Window.Cols, i/s.Window.Cols)))
				m := text(strconv.Itoa(int(n-live)), x+across, y+down, 0.5, math.Round(max(0.5*cell, min(0.8*cell, 12))), onCell).Moved(look.Inset)
				if m.Within = stage; live == 0 {
					m.Color = script.QuietInk(page)
				}
				marks = append(marks, m)
			}
		}
		return marks
	}
}
