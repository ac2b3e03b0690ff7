// Package direct has what all kinds of clip share. A package below it for each kind
// (life, figure, card) makes the choices that options leave open, and writes them
// down as a Script. It looks ahead at cells, and places things in pixels, but paints no frame.
package direct

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/script"
)

// A Director writes Scripts for one clip: the best, and smaller ones.
type Director interface {
	// Write returns the Script with the given savings.
	Write(ctx context.Context, e Economy) (*script.Script, error)
	// Economies returns ever greater savings in what the options leave open. The first is none.
	Economies() []Economy
	// UsualBytes returns the size that a GIF stays below if no other is asked for, or 0.
	UsualBytes() int64
}

// MaxSide is the most pixels along a side of a canvas.
const MaxSide = 16384

// CheckCanvas blames an option for a canvas that is empty or too large.
func CheckCanvas(option string, size image.Point) error {
	const maxPixels = 1 << 26 // twice an 8K picture
	kind := fault.Usage
	switch {
	case min(size.X, size.Y) < 1:
	case max(size.X, size.Y) > MaxSide || size.X*size.Y > maxPixels:
		kind |= fault.TooLarge
	default:
		return nil
	}
	return kind.Errorf(option, "gives a canvas of %dx%d; sides must be from 1 to %d pixels, and the area at most 8192x8192", size.X, size.Y, MaxSide)
}
