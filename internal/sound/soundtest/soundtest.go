// Package soundtest measures samples, for tests that cannot listen.
package soundtest

import (
	"encoding/binary"
	"math"
	"math/cmplx"

	"github.com/liferender/liferender/internal/codec/wav"
)

// A Channel is samples from -1 to 1.
type Channel []float64

// Split returns the channels of some samples, without a header.
func Split(data []byte) (left, right Channel) {
	for ; len(data) >= wav.SampleBytes; data = data[wav.SampleBytes:] {
		left = append(left, float64(int16(binary.LittleEndian.Uint16(data)))/32768)
		right = append(right, float64(int16(binary.LittleEndian.Uint16(data[2:])))/32768)
	}
	return left, right
}

// During returns the part between two times, in seconds.
func (c Channel) During(from, to float64) Channel { return c[int(from*wav.Rate):int(to*wav.Rate)] }

// Peak returns the largest sample, of either sign.
func (c Channel) Peak() (peak float64) {
	for _, x := range c {
		peak = max(peak, math.Abs(x))
	}
	return peak
}

// Mean returns the DC offset.
func (c Channel) Mean() (mean float64) {
	for _, x := range c {
		mean += x / float64(len(c))
	}
	return mean
}

// Click returns the peak of a filter that passes a step at full height, and next to nothing under 5 kHz.
func (c Channel) Click() (peak float64) {
	for i := 6; i < len(c); i++ {
		peak = max(peak, math.Abs(c[i]-6*c[i-1]+15*c[i-2]-20*c[i-3]+15*c[i-4]-6*c[i-5]+c[i-6])/10)
	}
	return peak
}

// Strength returns the amplitude at a frequency.
func (c Channel) Strength(hertz float64) float64 {
	var sum complex128
	z, turn := complex(1, 0), cmplx.Rect(1, 2*math.Pi*hertz/wav.Rate)
	for i, x := range c {
		t := float64(i) / float64(len(c))
		sum, z = sum+z*complex(x*30*t*t*(1-t)*(1-t), 0), z*turn
	}
	return 2 * cmplx.Abs(sum) / float64(len(c))
}

// Onset returns the seconds until a sample is over half the peak.
func (c Channel) Onset() float64 {
	half, i := c.Peak()/2, 0
	for i < len(c) && math.Abs(c[i]) <= half {
		i++
	}
	return float64(i) / wav.Rate
}
