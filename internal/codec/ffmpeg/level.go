package ffmpeg

import (
	"fmt"

	"github.com/liferender/liferender/internal/base/whole"
)

// A level is what a class of H.264 decoders can do, from table A-1 of the
// standard. Areas are in macroblocks of 16x16 pixels.
type level struct {
	frame, perSecond, remembered int
	kilobits                     int // a second, in the High profile
}

// Televisions and older phones stop at 4.1 or 4.2, and the decoder of Windows at
// 5.1. Only 5.2 holds 4K at 60 frames a second.
var levels = [...]level{
	{8192, 245_760, 32_768, 62_500},       // 4.1
	{8704, 522_240, 34_816, 62_500},       // 4.2
	{36_864, 983_040, 184_320, 300_000},   // 5.1
	{36_864, 2_073_600, 184_320, 300_000}, // 5.2
}

// withinLevel returns the options that keep x264 to the first of the levels that
// holds the pictures. x264 itself only names the level that its settings need.
func (j Job) withinLevel() string {
	const (
		// Oscillators gain from every frame that is remembered, up to the
		// number that x264 takes for animation.
		mostReferences = 6
		// busiestBlock is more bits than a macroblock of soup takes.
		busiestBlock = 1000
	)
	s := j.input()
	columns, rows := whole.CeilDiv(s.Width, 16), whole.CeilDiv(s.Height, 16)
	frame, side := columns*rows, max(columns, rows)
	perSecond := whole.CeilDiv(frame*s.Rate.Ticks, s.Rate.Seconds)
	for _, l := range levels {
		if frame > l.frame || side*side > 8*l.frame || perSecond > l.perSecond {
			continue
		}
		options := fmt.Sprintf("-refs %d", min(l.remembered/frame, mostReferences))
		if s.Decoder.Simple {
			l.kilobits = l.kilobits * 4 / 5
		}
		if most := s.Decoder.BitRate / 1000; most > 0 {
			// A short clip may pass the rate by what the buffer holds.
			return options + fmt.Sprintf(" -maxrate %dk -bufsize %dk", most*9/10, most/4)
		}
		// Whoever asks for more than the usual quality means to edit or upload.
		if j.Quality <= defaultQuality && perSecond*busiestBlock > 1000*l.kilobits {
			options += fmt.Sprintf(" -maxrate %dk -bufsize %[1]dk", l.kilobits)
		}
		return options
	}
	return ""
}
