package paint

import (
	"encoding/binary"
	"image/color"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

// paletteSize leaves one index free for a codec's "unchanged".
const paletteSize = 255

// A Census counts the colours of some true-colour frames.
type Census struct {
	counts map[uint32]int
	soft   bool
}

// NewCensus returns an empty one for the frames of k.
func (k *Kit) NewCensus() *Census { return &Census{map[uint32]int{}, k.inks.soft} }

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

// Learned returns k with the rest of its palette filled by the colours that best
// stand for those counted, but for some to spare. One palette serves the whole clip,
// so nothing shimmers.
func (k *Kit) Learned(c *Census, spare int) *Kit {
	fixed := k.inks.colors
	if !k.Inked() {
		// No frame takes the plain path, so its soft edges need no inks.
		fixed = fixed[:k.inks.essential]
	}
	learned := *k
	learned.palette, learned.learned = c.extend(fixed, paletteSize-spare), true
	return &learned
}

// extend returns a copy of the fixed colours with more, up to size, that stand for those counted.
func (c *Census) extend(fixed []color.NRGBA, size int) []color.NRGBA {
	samples := make([]sample, 0, len(c.counts))
	for _, rgb := range slices.Sorted(maps.Keys(c.counts)) {
		// Wide, flat areas count for more, as that is where bands would show.
		samples = append(samples, sample{toLab(faded(unpack(rgb), float64(rgb>>24)/solid)), float32(math.Sqrt(float64(c.counts[rgb])))})
	}
	all := slices.Clone(fixed)
	for _, l := range cluster(samples, labs(fixed), size)[len(fixed):] {
		alpha := float64(l[3] / alphaScale)
		r, g, b := colorful.OkLab(float64(l[0])/alpha, float64(l[1])/alpha, float64(l[2])/alpha).Clamped().RGB255()
		all = append(all, faded(color.NRGBA{r, g, b, 0xff}, min(alpha, 1)))
	}
	return all
}

// lab is a colour in OkLab, where distance is what the eye sees, times its alpha;
// and then that alpha, times alphaScale.
type lab [4]float32

// alphaScale weighs a change of alpha, which shows about as one of lightness does.
const alphaScale = 0.5

type sample struct {
	lab    lab
	weight float32
}

var linearLevels = sync.OnceValue(func() *[256]float64 {
	table := new([256]float64)
	for i := range table {
		table[i], _, _ = colorful.Color{R: float64(i) / 255}.LinearRgb()
	}
	return table
})

func toLab(c color.NRGBA) lab {
	linear, alpha := linearLevels(), float64(c.A)/solid
	l, a, b := colorful.XyzToOkLab(colorful.LinearRgbToXyz(linear[c.R], linear[c.G], linear[c.B]))
	return lab{float32(l * alpha), float32(a * alpha), float32(b * alpha), float32(alphaScale * alpha)}
}

func labs(colors []color.NRGBA) []lab {
	result := make([]lab, len(colors))
	for i, c := range colors {
		result[i] = toLab(c)
	}
	return result
}

func unpack(rgb uint32) color.NRGBA {
	return color.NRGBA{uint8(rgb), uint8(rgb >> 8), uint8(rgb >> 16), 0xff}
}

func (p *lab) distance(q *lab) float32 {
	l, a, b, alpha := p[0]-q[0], p[1]-q[1], p[2]-q[2], p[3]-q[3]
	return l*l + a*a + b*b + alpha*alpha
}

func (p *lab) nearest(among []lab) (index int, distance float32) {
	distance = math.MaxFloat32
	for i := range among {
		if d := p.distance(&among[i]); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// cluster adds centres to the fixed ones: each at the sample that is worst
// served so far, and then all moved to the mean of their samples (k-means).
func cluster(samples []sample, fixed []lab, size int) []lab {
	centres, errs := fixed, make([]float32, len(samples))
	for i := range samples {
		_, errs[i] = samples[i].lab.nearest(centres)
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
		sums := make([]sample, len(centres))
		for _, s := range samples {
			i, _ := s.lab.nearest(centres)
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

// TableBytes is the size of a painter's table from true colours to indices.
const TableBytes = 1 << 24

// A mapper finds the nearest palette index for true colours. Its table has a
// place for every colour, and is filled as they come.
type mapper struct {
	colors []color.NRGBA
	labs   []lab
	table  *[TableBytes]uint8 // the index plus 1, or 0 if not known yet
	// partial is the same by softBits, for colours that are partly see-through. It
	// is nil if the palette has none.
	partial *[1 << 23]uint8
}

func (k *Kit) newMapper() *mapper {
	m := &mapper{colors: k.palette, labs: labs(k.palette), table: new([TableBytes]uint8)}
	if k.inks.soft {
		m.partial = new([1 << 23]uint8)
	} else if k.Transparent() {
		m.labs[0] = lab{-100} // nearest to nothing
	}
	return m
}

func (m *mapper) index(rgb uint32) uint8 {
	known := &m.table[rgb&0xffffff]
	if *known == 0 {
		*known = m.search(unpack(rgb)) + 1
	}
	return *known - 1
}

// indexOfLayer returns the index for a pixel of a layer.
func (m *mapper) indexOfLayer(pixel uint32) uint8 {
	if m.colors[0].A == 0 {
		return m.indexWithAlpha(unpremultiplied(pixel))
	}
	return m.index(pixel)
}

func (m *mapper) indexWithAlpha(pixel uint32) uint8 {
	switch alpha := pixel >> 24; {
	case alpha == solid || m.partial == nil && alpha >= 0x80:
		return m.index(pixel)
	case alpha == 0 || m.partial == nil:
		return 0
	}
	known := &m.partial[pixel>>3&0x1f|pixel>>6&0x3e0|pixel>>9&0x7c00|pixel>>24<<15]
	if *known == 0 {
		*known = m.search(faded(unpack(pixel&softBits), float64(pixel>>24)/solid)) + 1
	}
	return *known - 1
}

func (m *mapper) search(c color.NRGBA) uint8 {
	l := toLab(c)
	i, _ := l.nearest(m.labs)
	return uint8(i)
}

func (m *mapper) mapRow(dst, src []uint8) {
	for x := range dst {
		if pixel := binary.LittleEndian.Uint32(src[4*x:]); pixel>>24 == solid {
			dst[x] = m.index(pixel)
		} else {
			dst[x] = m.indexWithAlpha(pixel)
		}
	}
}

// soften breaks up the contours in row y, already mapped, of a smooth picture.
// The pixels of a checkerboard look past their colour, away from the index that
// they got, and so take the next one when they are near the boundary. The choice
// depends on position and colour alone, so it does not shimmer, and a colour
// that the palette holds is left as it is.
func (m *mapper) soften(dst, src []uint8, y int) {
	// In thirds. The two rows flip from 1/6 and from 3/8 of the way across.
	reach := [2]int{6, 1}[y&1]
	const widestBand = 16
	for x := y & 1; x < len(dst); x += 2 {
		pixel, got := binary.LittleEndian.Uint32(src[4*x:]), pack(m.colors[dst[x]], 0xff)
		if pixel == got {
			continue
		}
		var beyond uint32
		for shift := 0; shift < 24; shift += 8 {
			level := int(uint8(pixel >> shift))
			// A colour that is far from any in the palette would look past into another hue.
			miss := min(max(level-int(uint8(got>>shift)), -widestBand), widestBand)
			beyond |= uint32(min(max(level+miss*reach/3, 0), 0xff)) << shift
		}
		dst[x] = m.index(beyond)
	}
}
