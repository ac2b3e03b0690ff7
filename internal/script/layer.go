package script

import (
	"image"
	"image/color"

	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/source/font"
)

// A Layer is some content in a box of the canvas. The content counts its pixels
// from the top left of the box.
type Layer struct {
	Content Content
	Box     image.Rectangle
	// Mask, if not nil, is how much of it shows in each pixel of the canvas.
	Mask *image.Alpha
	// Pose, if not nil, gives that of each tick of its scene, given the entry of its Cue.
	Pose func(tick int, at timeline.Entry) Pose
	// Halo lies behind content that stands still.
	Halo Halo
}

// A Pose is how strongly a layer shows, from 0 to 1, and how far it has moved.
type Pose struct {
	Opacity float64
	Shift   image.Point
}

// A Halo is a blurred copy of a layer. It reaches so many pixels, and has the
// layer's own colours unless Color is set.
type Halo struct {
	Reach    int
	Strength float64
	Color    color.NRGBA
}

// Moved returns l moved by d.
func (l Layer) Moved(d image.Point) Layer {
	if l.Box = l.Box.Add(d); l.Mask != nil {
		l.Mask = new(*l.Mask)
		l.Mask.Rect = l.Mask.Rect.Add(d)
	}
	return l
}

// Content is a kind of layer: *Life, *Lamps, *Marks, *Fill, *Picture, *Type or *Film.
type Content interface {
	// Follows returns the layer of Life with which it changes, or nil if it stands still.
	Follows() *Life
}

// Life is the cells of a run, on a stage as large as its box.
type Life struct {
	*Run
	// Only, if not nil, is the one entry of the timeline that it shows.
	Only *timeline.Entry
	// Through, if not nil, is what cells show in place of their colours. It has the stage's bounds.
	Through *image.RGBA
	// Blooms, if not nil, reports whether a firework opens in a take, at the cell 0,0.
	Blooms func(take int) bool
}

func (l *Life) Follows() *Life { return l }

// Lamps is a still picture whose parts light up and go out as generations pass. Each
// pixel belongs to the nearest lamp. The picture moves with the cells.
type Lamps struct {
	Of    *Life
	Lamps []Lamp
	// Lit is layers that stand still, as they look with every lamp on, in View.
	Lit  []Layer
	View camera.View
	// Unlit is the opacity of a part whose lamp is off. It then has no halo.
	Unlit float64
	// Fade is how many generations a lamp takes to go on or off.
	Fade float64
	// The lamps move by Shift cells every Period generations, if that is not 0.
	Shift  image.Point
	Period int
}

func (l *Lamps) Follows() *Life { return l.Of }

// A Lamp has a place in cells, where the cell 0,0 has its middle at ½,½.
type Lamp struct {
	At  Point
	Lit []Span
}

// A Span is the generations from On until just before Off, counted from the seed.
type Span struct{ On, Off int64 }

// Marks are captions, labels, rulers and counts.
type Marks struct {
	// Of is the layer below that they tell of. With nil, Draw is given no facts.
	Of   *Life
	Draw func(Facts) []Mark
	// Page is the colour on which they lie, and Texts has those that users gave.
	Page  color.NRGBA
	Texts []string
	// Inks has any colours that they use besides the page's ink.
	Inks []color.NRGBA
}

func (m *Marks) Follows() *Life { return m.Of }

type still struct{}

func (still) Follows() *Life { return nil }

// A Fill covers its box.
type Fill struct {
	still
	Gradient
}

// Flat returns a layer of one colour.
func Flat(c color.NRGBA, box image.Rectangle) Layer {
	return Layer{Content: &Fill{Gradient: Solid(c)}, Box: box}
}

// A Picture has the size of its box.
type Picture struct {
	still
	Pixels *image.RGBA
}

// Type is lines of smooth text.
type Type struct {
	still
	Lines []Line
	Ink   Gradient
}

// A Line is one of type, at its place.
type Line struct {
	*font.Line
	font.Pen
}

// Mask returns how much of each pixel of r the letters of t cover.
func (t *Type) Mask(r image.Rectangle) *image.Alpha {
	all := image.NewAlpha(r)
	for _, l := range t.Lines {
		own := l.Bounds(l.Pen).Intersect(r)
		mask := l.Mask(l.Pen, own)
		for y := own.Min.Y; y < own.Max.Y; y++ {
			row := all.Pix[all.PixOffset(own.Min.X, y):]
			for x, cover := range mask.Pix[mask.PixOffset(own.Min.X, y):][:own.Dx()] {
				row[x] = max(row[x], cover)
			}
		}
	}
	return all
}
