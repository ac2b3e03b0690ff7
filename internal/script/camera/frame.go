package camera

import (
	"cmp"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
)

// A Framing says what to show, and what is already settled about the stage.
type Framing struct {
	Subject image.Rectangle // the cells to show, margin included
	// Tight, if not empty, has less margin. It is used if it allows larger cells.
	Tight image.Rectangle
	// Exact is true for a board or a given view: a free stage gets no padding.
	Exact bool
	// Stage is the size in pixels. A zero side is free, up to that of Most.
	Stage, Most image.Point
	Cell        int // pixels along a cell's side; 0 is free
	// Even keeps free sizes even, so that video's 2x2 chroma blocks do not
	// straddle cells. Without it small cells may be odd, where one pixel less
	// would shrink the picture noticeably.
	Even bool
	// LeastWidth is for a stage that may be padded.
	LeastWidth int
	// Shrink, from 0 to 1, scales down the cell size that would be chosen.
	Shrink float64
}

// The stage that a free choice aims at. Larger ones only make larger files,
// until cells get too small to have a shape.
var (
	comfortable = image.Pt(880, 600)
	smallest    = image.Pt(480, 320)
)

// MaxCell is the most pixels along a cell's side.
const MaxCell = 1024

const (
	largestCell = 40
	shapelyCell = 6
	widestRatio = 2.5
)

// Frame returns the stage's size and a view of the subject with whole pixels.
func (f Framing) Frame() (image.Point, View) {
	pixels, bin := f.Cell, 1
	if pixels == 0 {
		pixels, bin = f.scale()
		tight := f
		tight.Subject = cmp.Or(f.Tight, f.Subject)
		if d, s := tight.scale(); pixels < shapelyCell && d*bin > pixels*s {
			f.Subject, pixels, bin = tight.Subject, d, s
		}
	} else {
		f.Subject = f.cropped()
	}
	bins := image.Pt(whole.CeilDiv(f.Subject.Dx(), bin), whole.CeilDiv(f.Subject.Dy(), bin))
	stage := f.stage(bins.Mul(pixels), pixels)
	spare := stage.Sub(bins.Mul(pixels))
	return stage, View{
		Anchor: f.Subject.Min, X: float64(spare.X / 2 &^ 1), Y: float64(spare.Y / 2 &^ 1),
		Pixels: float64(pixels), Bin: bin,
	}
}

// cropped trims the subject evenly to about what a fixed stage has room for, so
// that its size in pixels cannot overflow.
func (f Framing) cropped() image.Rectangle {
	var excess image.Point
	if f.Stage.X > 0 {
		excess.X = max(f.Subject.Dx()-f.Stage.X/f.Cell-2, 0) / 2
	}
	if f.Stage.Y > 0 {
		excess.Y = max(f.Subject.Dy()-f.Stage.Y/f.Cell-2, 0) / 2
	}
	return image.Rectangle{f.Subject.Min.Add(excess), f.Subject.Max.Sub(excess)}
}

// scale chooses the pixels and the cells along the side of a bin.
func (f Framing) scale() (pixels, bin int) {
	room := f.fixedOr(f.Most)
	scale := f.fit(room)
	if f.Stage == (image.Point{}) {
		scale = min(scale, max(f.fit(comfortable), shapelyCell), largestCell)
	}
	if scale >= 1 {
		scale = float64(f.WholePixels(scale))
	}
	if scale *= 1 - f.Shrink; scale < 1 {
		return f.crowd(room, scale)
	}
	return f.WholePixels(scale), 1
}

// WholePixels rounds the side of a cell down.
func (f Framing) WholePixels(scale float64) int {
	pixels := int(min(scale, MaxCell))
	fills := f.Exact && f.Stage != (image.Point{}) && float64(pixels) == scale
	if pixels > 1 && (f.Even || pixels > shapelyCell && !fills) {
		pixels &^= 1
	}
	return pixels
}

// crowd chooses bins of many cells.
func (f Framing) crowd(room image.Point, scale float64) (pixels, bin int) {
	size := f.Subject.Size()
	if pixels = 1; LeastBin(room) > 1 && min(room.X, room.Y) > 1 && scale < 0.25 {
		pixels = 2
	}
	return pixels, max(int(math.Ceil(float64(pixels)/scale)), whole.CeilDiv(size.X, room.X/pixels), whole.CeilDiv(size.Y, room.Y/pixels), 2)
}

// fit returns the pixels per cell at which the subject just fits in room.
func (f Framing) fit(room image.Point) float64 {
	return math.Min(float64(room.X)/float64(f.Subject.Dx()), float64(room.Y)/float64(f.Subject.Dy()))
}

// stage pads the subject's pixels to a shape that sits well in a post.
func (f Framing) stage(subject image.Point, pixels int) image.Point {
	stage := subject
	if !f.Exact {
		least := image.Pt(int(float64(smallest.X)*(1-f.Shrink)), int(float64(smallest.Y)*(1-f.Shrink)))
		if f.Cell > 0 {
			least = image.Point{}
		}
		least.X = max(least.X, f.LeastWidth)
		width := max(subject.X, f.Stage.X)
		stage.X = padded(subject.X, min(max(least.X, subject.Y), f.Most.X), pixels)
		stage.Y = padded(subject.Y, min(max(least.Y, int(float64(width)/widestRatio)), f.Most.Y), pixels)
	}
	if f.Cell == 0 {
		stage = image.Pt(min(stage.X+stage.X&1, f.Most.X), min(stage.Y+stage.Y&1, f.Most.Y))
	}
	return f.fixedOr(stage)
}

// fixedOr returns the stage's sides where they are fixed, and else those of size.
func (f Framing) fixedOr(size image.Point) image.Point {
	return image.Pt(cmp.Or(f.Stage.X, size.X), cmp.Or(f.Stage.Y, size.Y))
}

// padded adds whole bins to both ends of a side, to no more than wanted.
func padded(side, wanted, pixels int) int {
	return side + max(wanted-side, 0)/(2*pixels)*2*pixels
}
