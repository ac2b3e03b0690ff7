package script

import (
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/source/font"
)

// A Mark is something that is drawn over the cells or beside them. Its places are in pixels.
type Mark struct {
	Kind MarkKind
	// From and To are opposite corners, or an arrow's tail and tip. A text has From
	// at the middle of its height, and a share Anchor of its width before that.
	From, To Point
	// Path has the points of a curve or an area, counted from From. It never changes.
	Path   *[]Point
	Text   string
	Font   *font.Font // nil for that of labels
	Anchor float64
	// Size is that of type, or the width of a line.
	Size float64
	// Lean is how far an outline moves to the left for each pixel below its middle.
	Lean float64
	// Color may be partly see-through. Halo, unless it is clear, parts the mark
	// from what it crosses.
	Color, Halo color.NRGBA
	// Within, if not empty, holds all of it that shows.
	Within image.Rectangle
}

// A MarkKind says what a mark is.
type MarkKind int

// The kinds of mark.
const (
	TextMark MarkKind = iota
	BoxMark           // filled, on whole pixels
	OutlineMark
	ArrowMark
	CurveMark // with no Path, a dot
	AreaMark  // which fades away towards its foot
)

// Points returns those of a curve or an area, counted from From.
func (m Mark) Points() []Point {
	if m.Path == nil {
		return []Point{{}}
	}
	return *m.Path
}

// Box returns the mark that fills r.
func Box(r image.Rectangle, c color.NRGBA) Mark {
	return Mark{Kind: BoxMark, From: PointAt(r.Min), To: PointAt(r.Max), Color: c}
}

// PointAt returns the point at a pixel's top left.
func PointAt(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Plus returns p moved by d.
func (p Point) Plus(d Point) Point { return Point{p.X + d.X, p.Y + d.Y} }

// Moved returns m moved by d.
func (m Mark) Moved(d image.Point) Mark {
	m.From, m.To, m.Within = m.From.Plus(PointAt(d)), m.To.Plus(PointAt(d)), m.Within.Add(d)
	return m
}

// Facts are what the marks of a frame may depend on.
type Facts struct {
	// Generation counts from the seed, and in a blend has a fraction.
	Generation float64
	View       camera.View
	Count      Count
	// Neighbours, if the look has Counts, has an entry for each cell of Window: its
	// live neighbours, plus IsLive if it is live itself.
	Window     camera.Window
	Neighbours []uint8
}

// IsLive marks a live cell in Facts.Neighbours.
const IsLive = 0x80

// A Count is what the counter shows. In a loop it must repeat too, so the
// generation counts within Period and the population within the view.
type Count struct {
	Generation, Period int64
	Population         int
}

// IsLight reports whether a page needs dark marks. A clear one does not.
func IsLight(page color.NRGBA) bool {
	lightness, _, _ := Colorful(page).OkLab()
	return page.A != 0 && lightness > 0.6
}

// Ink returns the colour of marks on a page, with a share of its full strength.
func Ink(page color.NRGBA, strength float64) color.NRGBA {
	c := color.NRGBA{0xee, 0xee, 0xf2, uint8(strength*0xff + 0.5)}
	switch {
	case page.A == 0: // this grey has the same contrast with white and with a dark page
		c.R, c.G, c.B = 0x75, 0x79, 0x80
	case IsLight(page):
		c.R, c.G, c.B = 0x1c, 0x1c, 0x20
	}
	return c
}

// QuietInk returns the colour of words that matter less than a caption. A clear page has no contrast to spare.
func QuietInk(page color.NRGBA) color.NRGBA {
	if page.A == 0 {
		return Ink(page, 1)
	}
	return Ink(page, 0.75)
}

// Over returns a colour, which may be partly see-through, laid on another.
func Over(under, c color.NRGBA) color.NRGBA {
	const solid = math.MaxUint8
	top, rest := int(c.A)*solid, int(under.A)*(solid-int(c.A))
	if top == 0 {
		return under
	}
	level := func(a, b uint8) uint8 { return uint8((int(a)*top + int(b)*rest + (top+rest)/2) / (top + rest)) }
	return color.NRGBA{level(c.R, under.R), level(c.G, under.G), level(c.B, under.B), uint8((top + rest + solid/2) / solid)}
}

// HaloWidth returns how far a mark's halo reaches beyond it.
func HaloWidth(m Mark) float64 {
	if m.Kind == TextMark {
		return max(m.Size/7, 1)
	}
	return max(m.Size*0.6, 1)
}

// CornerRadius returns that of an outline.
func CornerRadius(m Mark) float64 { return min(3*m.Size, (m.To.X-m.From.X)/4, (m.To.Y-m.From.Y)/4) }

// ArrowHead returns where an arrow's line ends, and the corners of its head.
func ArrowHead(m Mark) (neck Point, head [3]Point) {
	length := max(math.Hypot(m.To.X-m.From.X, m.To.Y-m.From.Y), 1)
	x, y := (m.To.X-m.From.X)/length*m.Size, (m.To.Y-m.From.Y)/length*m.Size
	at := func(back, aside float64) Point { return Point{m.To.X - back*x - aside*y, m.To.Y - back*y + aside*x} }
	return at(4, 0), [...]Point{m.To, at(4.8, 2.3), at(4.8, -2.3)}
}
