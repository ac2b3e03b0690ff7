package quantize

import (
	"image/color"
	"math"
	"testing"
)

func TestADitheredSquareHasTheColourBetweenTwoOfThePalette(t *testing.T) {
	var greys []color.NRGBA
	for level := uint8(80); level <= 128; level += 12 {
		greys = append(greys, color.NRGBA{level, level, level, 0xff})
	}
	m := NewMapper(greys, false)
	for level := uint32(80); level <= 128; level++ {
		mean := 0.0
		for i := range 4 * DitherRows {
			mean += float64(greys[m.Dithered(solid<<24|level*0x010101, i%4, i/4)].G) / (4 * DitherRows)
		}
		if math.Abs(mean-float64(level)) > 1.1 {
			t.Errorf("%d comes out as %.1f", level, mean)
		}
	}
}
