package frames

import (
	"context"
	"image"
	"iter"
	"math"
	"time"

	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/render/age"
)

// A Frame is one picture of a clip, and what it shows. The caller owns it.
type Frame struct {
	// Image is an *image.Paletted, or an *image.NRGBA where the look needs more
	// colours, as glow, blends and a zoom do.
	Image image.Image
	// Index counts from 0, and Time is when the frame appears.
	Index int
	Time  time.Duration
	// Generation is counted from the seed. A blend of two has the stronger one's.
	Generation int64
	// Population is the live cells that Options.Counter would show: those of the
	// world, or in the loop of a growing one, those in view.
	Population int
	// View is the cells on the canvas, wholly or in part. Rows of hexagons lean, so
	// it then also holds some that lie to the left and right.
	View image.Rectangle
	// CellSize is the pixels from one cell to the next. It is below 1 when a
	// pixel shows many cells.
	CellSize float64

	shown render.Tick
}

// Images yields the frames of one play, Info.Frames in all, or else an error
// and no more. Each is a new image that the caller owns: an *image.Paletted, or
// an *image.NRGBA where the look needs more colours, as glow, blends and a zoom do.
func (c *Clip) Images(ctx context.Context) iter.Seq2[image.Image, error] {
	return func(yield func(image.Image, error) bool) {
		for frame, err := range c.frames(ctx, false) {
			if !yield(frame.Image, err) {
				return
			}
		}
	}
}

// Frames is like Images, and also tells what each image shows.
func (c *Clip) Frames(ctx context.Context) iter.Seq2[Frame, error] { return c.frames(ctx, true) }

func (c *Clip) frames(ctx context.Context, withAges bool) iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		if c.empty() {
			yield(Frame{}, errNoClip)
			return
		}
		s, index := c.planned().Script, 0
		for shown, err := range c.planned().Renderer.Ticks(ctx, withAges) {
			if err != nil {
				yield(Frame{}, err)
				return
			}
			frame := Frame{
				Image: shown.Image, Index: index, Time: s.Rate.Duration(index), Generation: shown.Generation, Population: shown.Population,
				View: shown.Cells(shown.Stage.Size()), CellSize: shown.Scale(), shown: shown,
			}
			if index++; !yield(frame, nil) {
				return
			}
		}
	}
}

// CellBounds returns the pixels that show a cell, its gap included: at least one.
// They lie outside the image if the cell is out of view. For a hexagon they are a
// square of the same width and centre.
func (f Frame) CellBounds(cell image.Point) image.Rectangle {
	if f.Image == nil {
		return image.Rectangle{}
	}
	x, y := f.shown.Position(cell)
	dx, dy := f.shown.Lattice.Across(0.5, 0.5) // to its centre
	x, y = x+float64(f.shown.Stage.Min.X)+(dx-0.5)*f.CellSize, y+float64(f.shown.Stage.Min.Y)+(dy-0.5)*f.CellSize
	round := func(x, y float64) image.Point { return image.Pt(int(math.Round(x)), int(math.Round(y))) }
	if f.CellSize < 1 {
		corner := image.Pt(int(math.Floor(x+f.CellSize/2)), int(math.Floor(y+f.CellSize/2)))
		return image.Rectangle{corner, corner.Add(image.Pt(1, 1))}
	}
	return image.Rectangle{round(x, y), round(x+f.CellSize, y+f.CellSize)}
}

// Age returns for how many generations a cell has been live: 1 if it is newborn,
// and at most the clip's MaxAge. It returns 0 for a cell that is dead or out of
// view. Where cells are smaller than pixels they are drawn in squares of several,
// and each has the age of the youngest live one in its square.
func (f Frame) Age(cell image.Point) int {
	if cell = age.Rounded(f.shown.Window, cell); !cell.In(f.View) || !cell.In(f.shown.Window.Rect()) {
		return 0
	}
	return int(f.shown.Ages[f.shown.Window.Index(cell)])
}

// Cells yields each cell in view whose Age is not 0, with that age, in reading
// order. Of a square of several, it yields the top left one.
func (f Frame) Cells() iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		w := f.shown.Window
		for i, own := range f.shown.Ages {
			if own == 0 {
				continue
			}
			if cell := w.Origin.Add(image.Pt(i%w.Cols, i/w.Cols).Mul(w.Bin)); cell.In(f.View) && !yield(cell, int(own)) {
				return
			}
		}
	}
}
