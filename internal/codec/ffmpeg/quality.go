package ffmpeg

import (
	"cmp"
	"math"
)

// loss maps the quality onto an encoder's own scale, from worst to best.
func (j Job) loss(worst, best int) int {
	return best + ((worst-best)*(100-cmp.Or(j.Quality, defaultQuality))+49)/99
}

// bitRate returns the bits a second that stand for the quality. Six steps of
// H.264's quantiser halve them.
func (j Job) bitRate() float64 {
	s := j.input()
	bitsAPixel := 0.4 * math.Exp2(float64(16-j.loss(45, 3))/6)
	bits := bitsAPixel * float64(s.Width*s.Height) * s.Rate.PerSecond()
	return min(max(bits, 100e3), cmp.Or(0.9*float64(s.Decoder.BitRate), 1000*float64(levels[0].kilobits)))
}
