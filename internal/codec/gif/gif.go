// Package gif writes animated GIFs with one palette. Colours are exact, unless the
// stream has slack (loose.go). image/gif needs all frames at once, and works by the pixel.
//
// A Compressor crops a frame, reads it as runs of equal pixels, and parses
// those into LZW strings, in several ways if the frame is cheap. It returns
// tokens, which name the strings but are not yet codes. The Writer watches
// which colours the first frames use, lays out a palette that keeps the codes
// narrow, and packs the tokens into bits. That works because renumbering the
// colours leaves an LZW parse valid.
package gif

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/liferender/liferender/internal/codec"
)

const (
	maxSide  = math.MaxUint16
	maxPlays = math.MaxUint16 + 1 // the file counts repeats, not plays

	// Delays are in hundredths of a second. Players show a frame with less
	// than minDelay for a tenth of a second.
	delaysPerSecond = 100
	minDelay        = 2
	maxDelay        = math.MaxUint16

	maxCodeWidth = 12
)

// Check reports whether the format can hold s.
func Check(s codec.Stream) error {
	const maxRate = delaysPerSecond / minDelay
	switch {
	case max(s.Width, s.Height) > maxSide:
		return fmt.Errorf("%dx%d is too large for GIF, which holds %d pixels a side: choose a smaller size", s.Width, s.Height, maxSide)
	case s.Plays > maxPlays:
		return fmt.Errorf("GIF cannot count %d plays: choose at most %d, or 0 for ever", s.Plays, maxPlays)
	case s.Rate.Ticks > maxRate*s.Rate.Seconds:
		return fmt.Errorf("GIF plays at most %d frames a second: choose a lower rate, or another format", maxRate)
	}
	return nil
}

// literalWidth returns GIF's "minimum code size" for a frame whose highest
// palette slot is top.
func literalWidth(top int) int { return max(bits.Len(uint(top)), 2) }

// capacity returns how many strings fit in the table beside the literals, the
// clear code and the end code.
func capacity(literalWidth int) int { return 1<<maxCodeWidth - 1<<literalWidth - 2 }
