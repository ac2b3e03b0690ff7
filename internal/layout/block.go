// Package layout fits type and pictures into boxes of pixels.
package layout

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/font"
)

// The distance from one baseline to the next, in heights of a capital.
const (
	DisplayLeading = 1.42
	TextLeading    = 1.95
)

// A Block is lines, one below another. Its lengths are in heights of a capital.
type Block struct {
	Lines   []*font.Line
	Leading float64
}

// baseline returns how far that of line i is below the first. Tall letters push it further.
func (b Block) baseline(i int) (y float64) {
	const clearance = 0.12
	leading := b.Leading
	if len(b.Lines) == 2 && leading == DisplayLeading { // a second line of small letters would seem to float
		leading = min(leading, b.Lines[1].Ascent+0.5)
	}
	for k := range i {
		y += max(leading, b.Lines[k].Descent+clearance+b.Lines[k+1].Ascent)
	}
	return y
}

// An Extent is the room that a block takes: the width of each line, and how far it
// reaches above and below its first baseline.
type Extent struct {
	Widths        []float64
	Ascent, Depth float64
}

// Extent returns that of b.
func (b Block) Extent() Extent {
	last := len(b.Lines) - 1
	e := Extent{Ascent: max(b.Lines[0].Ascent, 1), Depth: b.baseline(last) + b.Lines[last].Descent}
	for _, l := range b.Lines {
		e.Widths = append(e.Widths, l.Right-l.Left)
	}
	return e
}

// Width returns that of the widest line.
func (e Extent) Width() (widest float64) {
	for _, w := range e.Widths {
		widest = max(widest, w)
	}
	return widest
}

// Height returns that of all the lines.
func (e Extent) Height() float64 { return e.Ascent + e.Depth }

// Union returns an extent that holds both, with their first baselines together.
func (e Extent) Union(f Extent) Extent {
	both := Extent{make([]float64, max(len(e.Widths), len(f.Widths))), max(e.Ascent, f.Ascent), max(e.Depth, f.Depth)}
	copy(both.Widths, e.Widths)
	for i, w := range f.Widths {
		both.Widths[i] = max(both.Widths[i], w)
	}
	return both
}

// Fitted returns the block in which a text is largest in some room, up to a size, and that size.
func Fitted(t *font.Text, leading, width, height, largest float64) (best Block, size float64) {
	const mostLines = 24
	merit := 0.0
	for n := 1; n <= min(t.MostLines(), mostLines); n++ {
		lines, awkward := t.Lines(n)
		if lines == nil {
			continue
		}
		b := Block{lines, leading}
		fits := min(width/b.Extent().Width(), height/b.Extent().Height(), largest)
		// A line more must make the words clearly larger.
		if m := fits * math.Pow(0.86, math.Log2(float64(n))) * (1 - 0.3*float64(awkward)); m > merit {
			best, size, merit = b, fits, m
		}
	}
	return best, size
}

// Layer returns b as one. The pen has its first baseline, and a share anchor of each line lies left of it.
// Its ink is yet to be set.
func (b Block) Layer(pen font.Pen, anchor float64) (script.Layer, *script.Type) {
	t, box := new(script.Type), image.Rectangle{}
	for i, line := range b.Lines {
		// On a whole pixel, a baseline is sharp.
		own := font.Pen{X: pen.X - (line.Left+anchor*(line.Right-line.Left))*pen.Size, Y: math.Round(pen.Y + b.baseline(i)*pen.Size), Size: pen.Size}
		inked := line.Bounds(own)
		inked.Min.X, inked.Max.X = int(math.Floor(own.X+line.Left*own.Size)), int(math.Ceil(own.X+line.Right*own.Size))
		t.Lines, box = append(t.Lines, script.Line{Line: line, Pen: own}), box.Union(inked)
	}
	for i := range t.Lines {
		t.Lines[i].X, t.Lines[i].Y = t.Lines[i].X-float64(box.Min.X), t.Lines[i].Y-float64(box.Min.Y)
	}
	return script.Layer{Content: t, Box: box}, t
}
