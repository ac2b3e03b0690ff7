package emoji

import (
	"image"
	"image/color"
	"math"

	"github.com/lucasb-eyer/go-colorful"
)

// Reduce turns a smooth picture into cells, side of them along its longer side.
// The result is cropped, with its top left at 0,0.
func Reduce(picture image.Image, side int) *image.NRGBA {
	from := picture.Bounds()
	scale := float64(side) / float64(max(from.Dx(), from.Dy()))
	if from.Dx() > 2*from.Dy() && from.Dx() < 9*from.Dy() { // perhaps several emoji side by side
		scale = float64(side) / float64(from.Dy())
	}
	size := image.Pt(max(int(math.Round(scale*float64(from.Dx()))), 1), max(int(math.Round(scale*float64(from.Dy()))), 1))
	m := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			low := image.Pt(x*from.Dx()/size.X, y*from.Dy()/size.Y)
			high := image.Pt(max((x+1)*from.Dx()/size.X, low.X+1), max((y+1)*from.Dy()/size.Y, low.Y+1))
			m.SetNRGBA(x, y, prevailing(picture, image.Rectangle{low, high}.Add(from.Min)))
		}
	}
	light(m)
	return cropped(m)
}

// prevailing returns the colour that most of a cell has, since the mean of a
// flag's stripes is mud. The cell is clear unless the picture covers much of it.
func prevailing(picture image.Image, cell image.Rectangle) color.NRGBA {
	type sum struct{ r, g, b, n int }
	var like [27]sum // by three levels each of red, green and blue
	covered := 0
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for x := cell.Min.X; x < cell.Max.X; x++ {
			if c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); c.A >= 0x80 {
				s := &like[c.R/86*9+c.G/86*3+c.B/86]
				*s = sum{s.r + int(c.R), s.g + int(c.G), s.b + int(c.B), s.n + 1}
				covered++
			}
		}
	}
	if 5*covered < 2*cell.Dx()*cell.Dy() {
		return color.NRGBA{}
	}
	var best color.NRGBA
	most := 0
	for _, s := range like {
		if s.n == 0 {
			continue
		}
		c, votes := color.NRGBA{uint8(s.r / s.n), uint8(s.g / s.n), uint8(s.b / s.n), 0xff}, 2*s.n
		if isDark(c) {
			votes = 3 * s.n // eyes and mouths are thin
		}
		if votes > most {
			best, most = c, votes
		}
	}
	return best
}

func isDark(c color.NRGBA) bool { return c.A != 0 && max(c.R, c.G, c.B) < 0x50 }

// light makes holes of the small dark patches of m, and brings every other cell
// into the range that shows on dark and on light pages.
func light(m *image.NRGBA) {
	const black, dim, lightest = 0.38, 0.65, 0.92 // in OkLab
	area := m.Rect.Dx() * m.Rect.Dy()
	seen := map[image.Point]bool{}
	for i := range area {
		patch := []image.Point{{i % m.Rect.Dx(), i / m.Rect.Dx()}}
		if seen[patch[0]] || !isDark(m.NRGBAAt(patch[0].X, patch[0].Y)) {
			continue
		}
		seen[patch[0]] = true
		enclosed := true
		for n := 0; n < len(patch); n++ {
			for _, d := range [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				p := patch[n].Add(d)
				c := m.NRGBAAt(p.X, p.Y)
				if enclosed = enclosed && c.A != 0; !seen[p] && isDark(c) {
					seen[p], patch = true, append(patch, p)
				}
			}
		}
		if enclosed && len(patch) <= area/8 {
			for _, p := range patch {
				m.SetNRGBA(p.X, p.Y, color.NRGBA{})
			}
		}
	}
	for i := range area {
		x, y := i%m.Rect.Dx(), i/m.Rect.Dx()
		c, live := colorful.MakeColor(m.NRGBAAt(x, y))
		if l, a, b := c.OkLab(); live && (l < dim || l > lightest) {
			red, green, blue := colorful.OkLab(min(max(l, black+l*(dim-black)/dim), lightest), a, b).Clamped().RGB255()
			m.SetNRGBA(x, y, color.NRGBA{red, green, blue, 0xff})
		}
	}
}
