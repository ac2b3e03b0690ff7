// Package codec states what the pipeline needs from an output format. Each
// format is a package below this one.
//
// Encoding has two halves. A [Compressor] turns one picture into bytes; there
// is one per worker, and frames reach it in any order. The one [Writer] then
// takes those bytes in frame order and adds the container and the timing.
package codec

import (
	"image/color"
	"time"

	"github.com/liferender/liferender/internal/raster"
)

// A Stream describes a whole animation before its first frame.
type Stream struct {
	Width, Height int
	Depth         raster.Depth
	// Palette has 1 to 255 colours when Depth is Indexed, which leaves an
	// index free to mean "unchanged". Index 0 is the background.
	Palette []color.NRGBA
	// Transparent is true when the background is see-through. Palette[0] is
	// then all zeros, and other colours may have any alpha, except in a GIF.
	Transparent bool
	// Slack is not 0 if the pictures are mostly gradients. It is about how many
	// levels a format with no other means for those may be off in a pixel.
	Slack int
	// OnlyChanges asks a GIF to store no pixel that stays as it is. Its frames then do not
	// depend on those, which is also best where they are dithered.
	OnlyChanges bool
	// Block, if not 0, is even, and says that the pictures come reduced: each
	// of their pixels is an Indexed square of that side. Only formats that share colour are sent such.
	Block int
	// Frames is the number of calls that WriteFrame will get.
	Frames int
	Rate   Rate
	// Plays is how often a player shows the animation; 0 is for ever.
	Plays int
	// Decoder is what video has to suit.
	Decoder Decoder
}

// A Decoder is the limits of what will read a video. The zero value takes any.
type Decoder struct {
	// BitRate is the most bits a second in H.264.
	BitRate int64
	// Simple asks for H.264 in no more than the Main profile, and without B-frames.
	Simple bool
}

// Smallest returns a stream of one frame of 2x2 pixels on the given background.
// A format that cannot hold it can hold no other on that background.
func Smallest(background color.NRGBA) Stream {
	return Stream{
		Width: 2, Height: 2, Depth: raster.Indexed, Frames: 1, Rate: Rate{1, 1},
		Palette: []color.NRGBA{background}, Transparent: background.A == 0,
	}
}

// A Rate is Ticks ticks in Seconds seconds: 30000 in 1001 for NTSC video.
// A frame lasts a whole number of ticks.
type Rate struct {
	Ticks, Seconds int
}

// PerSecond returns the ticks in a second.
func (r Rate) PerSecond() float64 { return float64(r.Ticks) / float64(r.Seconds) }

// Duration returns how long so many ticks last, to the millisecond.
func (r Rate) Duration(ticks int) time.Duration {
	return time.Duration(r.Elapsed(ticks, 1000)) * time.Millisecond
}

// Elapsed returns when the given tick starts, in units of 1/perSecond s,
// rounded to nearest. Delays taken as differences of it never drift.
func (r Rate) Elapsed(tick, perSecond int) int {
	return (2*tick*r.Seconds*perSecond + r.Ticks) / (2 * r.Ticks)
}

// A Compressor owns one worker's scratch memory.
type Compressor interface {
	// Compress encodes cur into dst, whose content it may overwrite, and
	// returns the result. prev is the frame before, or nil for the first and in
	// TrueColor. The result depends on the stream, prev and cur alone, so that the
	// bytes of a file do not depend on the number of workers.
	Compress(dst []byte, prev, cur *raster.Image) []byte
}

// A Writer assembles compressed frames into a file.
type Writer interface {
	// WriteFrame adds a frame that lasts for ticks, at least 1. It does not
	// keep data.
	WriteFrame(data []byte, ticks int) error
	// Close ends the file. It does not close the underlying writer.
	Close() error
}
