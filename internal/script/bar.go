package script

import (
	"image"
	"math"
	"strings"
)

// A Bar holds the caption and the counter below the stage, where they cover no cell.
type Bar struct {
	Caption string
	Counter bool
	// Height is in pixels; 0 for no bar.
	Height int
}

// The proportions of a bar, in units of the caption's type size.
const (
	BarPadding  = 0.35 // above and below
	LineHeight  = 1.4
	CounterSize = 0.72
)

// NewBar sizes a bar for a canvas of about the given size.
func NewBar(caption string, counter bool, canvas image.Point) Bar {
	b := Bar{Caption: strings.TrimSpace(caption), Counter: counter}
	if b.Caption != "" || counter {
		size := max(math.Sqrt(float64(canvas.X*canvas.Y))/32, 11)
		b.Height = int(size*b.lines()) &^ 1
	}
	return b
}

// TypeSize returns that of the caption, in pixels.
func (b Bar) TypeSize() float64 { return float64(b.Height) / b.lines() }

func (b Bar) lines() float64 {
	n := 2 * BarPadding
	if b.Caption != "" {
		n += LineHeight * float64(1+strings.Count(b.Caption, "\n"))
	}
	if b.Counter {
		n += LineHeight * CounterSize
	}
	return n
}
