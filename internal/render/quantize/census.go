// Package quantize chooses a palette for pictures in true colour, and maps them to it.
package quantize

import (
	"encoding/binary"
	"image/color"
	"maps"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

// Size is that of a palette. It leaves one index free for a codec's "unchanged".
const Size = 255

const solid = math.MaxUint8

// A Census counts the colours of some pictures.
type Census struct {
	counts map[uint32]int
	soft   bool
}

// NewCensus returns an empty one. If it is soft, the palette may be partly see-through.
func NewCensus(soft bool) *Census { return &Census{map[uint32]int{}, soft} }

// AddColor counts one pixel.
func (c *Census) AddColor(pixel color.NRGBA) { c.counts[raster.Pack(pixel)]++ }

// Add counts a spread of the pixels of m.
func (c *Census) Add(m *raster.Image) {
	const enough = 60_000
	// A prime stride keeps clear of the rhythm of the cells.
	stride := 1
	for _, prime := range []int{3, 7, 13, 31, 61, 127, 509} {
		if len(m.Pix)/4/stride > enough {
			stride = prime
		}
	}
	for i := 0; i < len(m.Pix); i += 4 * stride {
		switch pixel := binary.LittleEndian.Uint32(m.Pix[i:]); {
		case c.soft && pixel>>24 < solid:
			c.counts[pixel&softBits]++
		case pixel>>24 >= 0x80:
			c.counts[pixel|solid<<24]++
		}
	}
}

// softBits are those that count in a pixel that is partly see-through.
const softBits = 0xfff8f8f8

// Thin merges colours that are rare and alike, of which a photograph has so many that
// they would be slow to sort, and would crowd out those of a gradient.
func (c *Census) Thin() {
	const common, coarse = 24, 0xfff8f8f8
	type sum struct{ r, g, b, n int }
	rare := map[uint32]sum{}
	for pixel, n := range c.counts {
		if n < common {
			s, c := rare[pixel&coarse], raster.Opaque(pixel)
			rare[pixel&coarse] = sum{s.r + n*int(c.R), s.g + n*int(c.G), s.b + n*int(c.B), s.n + n}
		}
	}
	maps.DeleteFunc(c.counts, func(_ uint32, n int) bool { return n < common })
	for pixel, s := range rare {
		c.counts[raster.Pack(color.NRGBA{uint8(s.r / s.n), uint8(s.g / s.n), uint8(s.b / s.n), uint8(pixel >> 24)})] += s.n
	}
}

// Extend returns a copy of the fixed colours with more, up to size, that stand for those counted.
func (c *Census) Extend(fixed []color.NRGBA, size int) []color.NRGBA {
	samples := make([]sample, 0, len(c.counts))
	for _, rgb := range slices.Sorted(maps.Keys(c.counts)) {
		// Wide, flat areas count for more, as that is where bands would show.
		samples = append(samples, sample{toLab(withAlpha(rgb)), float32(math.Sqrt(float64(c.counts[rgb])))})
	}
	all := slices.Clone(fixed)
	for _, l := range cluster(samples, labs(fixed), size)[len(fixed):] {
		alpha := float64(l[3] / alphaScale)
		r, g, b := colorful.OkLab(float64(l[0])/alpha, float64(l[1])/alpha, float64(l[2])/alpha).Clamped().RGB255()
		all = append(all, color.NRGBA{r, g, b, max(uint8(min(alpha, 1)*solid+0.5), 1)})
	}
	return all
}

// cluster adds centres to the fixed ones: each at the sample that is worst
// served so far, and then all moved to the mean of their samples (k-means).
func cluster(samples []sample, fixed []lab, size int) []lab {
	centres, errs := fixed, make([]float32, len(samples))
	among := newFinder(centres)
	for i := range samples {
		_, errs[i] = among.nearest(&samples[i].lab)
	}
	for len(centres) < size {
		worst, most := -1, float32(1e-9)
		for i := range samples {
			errs[i] = min(errs[i], samples[i].lab.distance(&centres[len(centres)-1]))
			if cost := errs[i] * samples[i].weight; cost > most {
				worst, most = i, cost
			}
		}
		if worst < 0 {
			return centres
		}
		centres = append(centres, samples[worst].lab)
	}
	for range 3 {
		sums, among := make([]sample, len(centres)), newFinder(centres)
		for _, s := range samples {
			i, _ := among.nearest(&s.lab)
			sums[i].weight += s.weight
			for c := range s.lab {
				sums[i].lab[c] += s.lab[c] * s.weight
			}
		}
		for i := len(fixed); i < len(centres); i++ {
			if s := sums[i]; s.weight > 0 {
				centres[i] = lab{s.lab[0] / s.weight, s.lab[1] / s.weight, s.lab[2] / s.weight, s.lab[3] / s.weight}
			}
		}
	}
	return centres
}
