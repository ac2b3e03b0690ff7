package font

import (
	"image"

	"github.com/liferender/liferender/internal/cells"
)

// The coverage at which a cell is live, and the least that counts as a stroke.
const half, faintest = 0.48, 0.18

// A fitted is a large drawing of a shape, cut into cells.
type fitted struct {
	areaSums
	columns, rows []int // where the cuts are, in pixels
}

func (f fitted) pixels(cell image.Point) image.Rectangle {
	return image.Rect(f.columns[cell.X], f.rows[cell.Y], f.columns[cell.X+1], f.rows[cell.Y+1])
}

func (f fitted) covered(cell image.Point) float64 { return f.mean(f.pixels(cell)) }

// threshold returns the cells that are half covered or lie on a hairline. The
// outermost cells are only a margin.
func (f fitted) threshold() *cells.Set {
	live := new(cells.Set)
	for y := 1; y < len(f.rows)-2; y++ {
		for x := 1; x < len(f.columns)-2; x++ {
			p := image.Pt(x, y)
			if f.covered(p) >= half || f.onHairline(p, image.Pt(1, 0)) || f.onHairline(p, image.Pt(0, 1)) {
				live.Add(p)
			}
		}
	}
	return live
}

// onHairline reports whether p is on the crest of a stroke that runs in the
// direction along.
func (f fitted) onHairline(p, along image.Point) bool {
	across := image.Pt(along.Y, along.X)
	c, left, right := f.covered(p), f.covered(p.Sub(across)), f.covered(p.Add(across))
	if c <= left || c < right || c+max(left, right) < faintest {
		return false
	}
	if max(f.covered(p.Sub(along)), f.covered(p.Add(along))) <= c {
		return true // a dot, or the best of a faint line
	}
	// A neighbouring curve that bulges into the cell makes a crest too, but
	// its ink does not go all the way through.
	band := f.pixels(p.Sub(across)).Union(f.pixels(p.Add(across)))
	slice := image.Rectangle{Min: band.Min, Max: band.Min.Add(along).Add(image.Pt(band.Dx()*across.X, band.Dy()*across.Y))}
	for ; slice.In(band); slice = slice.Add(along) {
		if 3*f.mean(slice) < faintest/2 {
			return false
		}
	}
	return true
}

// areaSums gives the mean of any rectangle of a mask in constant time.
type areaSums struct {
	size  image.Point
	total []int // total[y*(size.X+1)+x] sums the pixels above and left of x, y
}

func newAreaSums(m *image.Alpha) areaSums {
	size := m.Rect.Size()
	stride := size.X + 1
	total := make([]int, stride*(size.Y+1))
	for y := range size.Y {
		sum := 0
		for x, v := range m.Pix[y*m.Stride:][:size.X] {
			sum += int(v)
			total[(y+1)*stride+x+1] = total[y*stride+x+1] + sum
		}
	}
	return areaSums{size, total}
}

// mean returns the coverage of r, from 0 to 1.
func (a areaSums) mean(r image.Rectangle) float64 {
	above, below := a.total[r.Min.Y*(a.size.X+1):], a.total[r.Max.Y*(a.size.X+1):]
	return float64(below[r.Max.X]-below[r.Min.X]-above[r.Max.X]+above[r.Min.X]) / float64(0xff*r.Dx()*r.Dy())
}

// columnBlur says how far the strip from x0 to x1 is from being, in each row,
// all full or all empty. Its unit is pixels.
func (a areaSums) columnBlur(x0, x1 int) float64 {
	return a.blur(x0, x1, x1-x0, a.size.X+1, a.size.Y)
}

// rowBlur is columnBlur for the strip from y0 to y1.
func (a areaSums) rowBlur(y0, y1 int) float64 {
	return a.blur(y0*(a.size.X+1), y1*(a.size.X+1), y1-y0, 1, a.size.X)
}

// blur walks n steps along the two sides of a strip, from indices of total.
func (a areaSums) blur(near, far, width, step, n int) float64 {
	full, sum, before := 0xff*width, 0, 0
	for i := step; i <= n*step; i += step {
		soFar := a.total[far+i] - a.total[near+i]
		doubt := min(soFar-before, full-(soFar-before))
		sum, before = sum+doubt*doubt, soFar
	}
	return 2 * float64(sum) / float64(0xff*full)
}
