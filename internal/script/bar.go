package script

import (
	"image"
	"math"
	"strings"
)

// A Bar holds the caption, the counter and a legend below the stage, where they cover no cell.
type Bar struct {
	Caption         string
	Counter, Legend bool
	// Height is in pixels; 0 for no bar. Type is the size of the caption's letters,
	// and SmallType that of the others.
	Height          int
	Type, SmallType float64
}

// The proportions of a bar, in units of the size of its type.
const (
	BarPadding = 0.35 // above and below
	LineHeight = 1.4
)

// TypeFor returns the size in pixels of the letters that suit a canvas.
func TypeFor(canvas image.Point) float64 { return max(math.Sqrt(float64(canvas.X*canvas.Y))/32, 12) }

// Sized returns b with type of about the given size.
func (b Bar) Sized(size float64) Bar {
	b.Caption = strings.TrimSpace(b.Caption)
	if b.Caption == "" && !b.Counter && !b.Legend {
		return Bar{}
	}
	b.Type, b.SmallType = size, max(0.72*size, min(size, 13))
	height := 2 * BarPadding * size
	if b.Caption != "" {
		height += LineHeight * size * float64(1+strings.Count(b.Caption, "\n"))
	}
	for _, small := range []bool{b.Counter, b.Legend} {
		if small {
			height += LineHeight * b.SmallType
		}
	}
	b.Height = int(height) &^ 1
	return b
}
