package quantize

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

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

func (p *lab) distance(q *lab) float32 {
	l, a, b, alpha := p[0]-q[0], p[1]-q[1], p[2]-q[2], p[3]-q[3]
	return l*l + a*a + b*b + alpha*alpha
}

func withAlpha(pixel uint32) color.NRGBA {
	c := raster.Opaque(pixel)
	c.A = max(uint8(pixel>>24), 1)
	return c
}

// Distance returns that of two colours in OkLab.
func Distance(a, b color.NRGBA) float64 {
	p, q := toLab(a), toLab(b)
	return math.Sqrt(float64(p.distance(&q)))
}

// A finder has some colours in order of lightness, so that a search can stop early.
type finder []numbered

type numbered struct {
	lab
	index int
}

func newFinder(colors []lab) finder {
	f := make(finder, len(colors))
	for i, c := range colors {
		f[i] = numbered{c, i}
	}
	slices.SortFunc(f, func(a, b numbered) int { return cmp.Compare(a.lab[0], b.lab[0]) })
	return f
}

// nearest returns the first of the nearest colours, and the square of its distance.
func (f finder) nearest(p *lab) (index int, distance float32) {
	distance = math.MaxFloat32
	middle := sort.Search(len(f), func(i int) bool { return f[i].lab[0] >= p[0] })
	for _, way := range [...]struct{ from, step int }{{middle, 1}, {middle - 1, -1}} {
		for i := way.from; i >= 0 && i < len(f); i += way.step {
			c := &f[i]
			if l := p[0] - c.lab[0]; l*l > distance {
				break
			}
			if d := p.distance(&c.lab); d < distance || d == distance && c.index < index {
				index, distance = c.index, d
			}
		}
	}
	return index, distance
}
