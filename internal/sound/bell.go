package sound

import (
	"math"
	"math/cmplx"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/wav"
	"github.com/liferender/liferender/internal/script"
)

const middleC = 261.6256 // Hz

// semitones has the steps of each scale. Steps 0, 2 and 3 are its home chord.
var semitones = [...][octave]float64{
	script.Major:       {0, 2, 4, 7, 9},
	script.Hamsadhvani: {0, 2, 4, 7, 11},
	script.Hirajoshi:   {0, 2, 3, 7, 8},
}

func frequency(scale script.Scale, pitch int) float64 {
	return middleC * math.Exp2(float64(whole.FloorDiv(pitch, octave))+semitones[scale][whole.Mod(pitch, octave)]/12)
}

// partials are those of a bell, each with its share of the lowest's frequency, strength and
// life. The last is the tine of a music box: out of tune, and gone at once.
var partials = [...]struct{ ratio, strength, life float64 }{
	{1, 1, 1}, {2, 0.24, 0.55}, {3, 0.07, 0.3}, {4, 0.06, 0.2}, {6.27, 0.05, 0.05},
}

const (
	// A stroke takes attack samples to swell, and a bell that is struck again takes damping to stop.
	attack, damping = wav.Rate / 200, wav.Rate / 80
	// longestRing is the most samples for which one sounds.
	longestRing = 4 * wav.Rate
)

// ring returns the samples of one stroke. They are sums of sines far below half the rate, so nothing aliases.
func ring(hertz float64, held bool) []float32 {
	life := 0.36 * math.Pow(middleC/hertz, 0.3) * wav.Rate
	if held {
		life *= 2.6
	}
	samples := make([]float32, min(int(5*life), longestRing))
	for _, p := range partials {
		turn := cmplx.Exp(complex(-1/(life*p.life), 2*math.Pi*hertz*p.ratio/wav.Rate))
		// The ear finds high notes louder.
		z := complex(p.strength*math.Pow(middleC/max(hertz, middleC), 0.25), 0)
		for i := range samples[:min(len(samples), int(12*life*p.life))] {
			samples[i] += float32(imag(z))
			z *= turn
		}
	}
	for i := range attack {
		samples[i] *= ease(i, attack)
	}
	for i, n := 0, len(samples)/3; i < n; i++ {
		samples[len(samples)-1-i] *= ease(i, n)
	}
	return samples
}

// ease rises smoothly from 0 to 1 as i goes from 0 to n.
func ease(i, n int) float32 {
	t := min(max(float32(i)/float32(max(n, 1)), 0), 1)
	return t * t * (3 - 2*t)
}

// A voice is a note as it sounds.
type voice struct {
	note
	samples []float32
	// stop is when it starts to be damped.
	stop int
}

// mix adds v to a block that starts at a sample, and reports whether it sounds beyond that.
func (v *voice) mix(b []sample, start int) bool {
	// Even at the very edge, a note is not in one ear alone.
	sin, cos := math.Sincos(math.Pi / 4 * (1 + 0.8*float64(v.pan)/fullPan))
	left, right := v.strength*float32(cos), v.strength*float32(sin)
	end := min(v.at+len(v.samples), v.stop+damping)
	for t := max(v.at, start); t < min(end, start+len(b)); t++ {
		x := v.samples[t-v.at]
		if t > v.stop {
			x *= ease(end-t, end-v.stop)
		}
		b[t-start].left += left * x
		b[t-start].right += right * x
	}
	return end > start+len(b)
}
