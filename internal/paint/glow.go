package paint

import (
	"encoding/binary"
	"image"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

// light is linear red, green and blue, weighted by the fourth value: how much
// light there is. Integers keep a blur exact, so that a change in one place
// cannot flicker in another.
type light [4]int32

const (
	fullLight = 1 << 16
	// The blurs' radii, in patches: a halo that hugs a cell, and a wide bloom.
	haloRadius, bloomRadius = 1, 4
)

// A glow lights the background around cells. Light varies slowly, so it is
// gathered, blurred and coloured on a coarse grid of patches, and only the
// result is spread over pixels.
type glow struct {
	scene               *Scene
	patch               int // pixels along a side
	size                image.Point
	emitted             [256]light
	background          [3]float64 // linear
	halo, bloom, across []light
	sums                []light

	backdrop []wide // by patch
	line     []wide
	columns  []tap
}

// wide is sRGB in three 21-bit lanes, each a level times 16, so that one
// multiplication weighs all three channels.
type wide uint64

const (
	lane     = 21
	laneOnes = 1 | 1<<lane | 1<<(2*lane)
	// A tap weighs two neighbouring patches in 64ths.
	tapBits = 6
)

type tap struct {
	patch  int
	weight wide // of the next patch
}

func newGlow(s *Scene) *glow {
	g := &glow{scene: s, patch: max(s.look.Cell/2, 4)}
	// A patch to spare on each side gives every pixel four around it.
	g.size = s.look.Stage.Div(g.patch).Add(image.Pt(3, 3))
	n := g.size.X * g.size.Y
	g.halo, g.bloom, g.across = make([]light, n), make([]light, n), make([]light, n)
	g.sums, g.backdrop, g.line = make([]light, g.size.X), make([]wide, n), make([]wide, g.size.X)
	for x := range s.look.Stage.X {
		g.columns = append(g.columns, g.tap(x))
	}
	g.background[0], g.background[1], g.background[2] = toColorful(s.inks.colors[0]).LinearRgb()
	for i, c := range s.inks.colors {
		// Pale light turns muddy as it thins, so the glow is more saturated.
		hue, saturation, value := toColorful(c).Hsv()
		r, gr, b := colorful.Hsv(hue, min(2.2*saturation, 0.4+0.6*saturation), value).LinearRgb()
		w := s.inks.radiant[i] * fullLight
		g.emitted[i] = light{int32(r * w), int32(gr * w), int32(b * w), int32(w)}
	}
	return g
}

func (g *glow) tap(pixel int) tap {
	at := (2*pixel + 1 + g.patch) << tapBits / (2 * g.patch)
	return tap{at >> tapBits, wide(at & (1<<tapBits - 1))}
}

// paint adds to m the rows of layer, with glow behind the cells.
func (g *glow) paint(m, layer *raster.Image, f Frame) {
	clear(g.halo)
	g.gather(f.From, 1-f.Mix)
	if f.Mix > 0 {
		g.gather(f.To, f.Mix)
	}
	g.blur(g.halo, g.halo, haloRadius)
	g.blur(g.halo, g.halo, haloRadius)
	g.blur(g.bloom, g.halo, bloomRadius)
	g.blur(g.bloom, g.bloom, bloomRadius)
	g.tone()
	for y := range layer.IDs {
		t := g.tap(y)
		above, below := g.backdrop[t.patch*g.size.X:], g.backdrop[(t.patch+1)*g.size.X:]
		for x := range g.line {
			g.line[x] = weigh(above[x], below[x], t.weight)
		}
		g.compose(m.AddRow(), layer.Row(y))
	}
}

func weigh(a, b, weight wide) wide {
	return (a*(1<<tapBits-weight) + b*weight) >> tapBits & (0xfff * laneOnes)
}

// gather adds each dot's light to the patches that it overlaps, by area.
func (g *glow) gather(e Exposure, share float64) {
	s, patch := e.Snapshot, float64(g.patch)
	left, top := e.View.Corner(s.Window)
	side := e.View.Dot * float64(s.Span) / float64(e.View.Span) / patch
	for i := nextShade(s.Shades, 0); i < len(s.Shades); i = nextShade(s.Shades, i+1) {
		x0 := (left+float64(i%s.Cols)*side*patch)/patch + 1
		y0 := (top+float64(i/s.Cols)*side*patch)/patch + 1
		for y := max(int(y0), 0); y < g.size.Y && float64(y) < y0+side; y++ {
			height := overlap(y, y0, side) * share
			for x := max(int(x0), 0); x < g.size.X && float64(x) < x0+side; x++ {
				area := int32(overlap(x, x0, side)*height*1024 + 0.5)
				sum, emitted := &g.halo[y*g.size.X+x], &g.emitted[s.Shades[i]]
				for c := range sum {
					sum[c] += emitted[c] * area >> 10
				}
			}
		}
	}
}

// overlap returns how much of the unit from i on lies in the given stretch.
func overlap(i int, start, length float64) float64 {
	from, to := float64(i), float64(i+1)
	if start > from {
		from = start
	}
	if start+length < to {
		to = start + length
	}
	return to - from
}

// blur sets dst to the mean of src over a square, by running sums.
func (g *glow) blur(dst, src []light, radius int) {
	w, h := g.size.X, g.size.Y
	for y := range h {
		in, out := src[y*w:][:w], g.across[y*w:][:w]
		var sum light
		for x := -radius; x < w; x++ {
			if x+radius < w {
				sum.add(&in[x+radius])
			}
			if x >= 0 {
				out[x] = sum
			}
			if x >= radius {
				sum.subtract(&in[x-radius])
			}
		}
	}
	clear(g.sums)
	share := int64(1<<24) / int64((2*radius+1)*(2*radius+1))
	for y := -radius; y < h; y++ {
		for x := range g.sums {
			sum := &g.sums[x]
			if y+radius < h {
				sum.add(&g.across[(y+radius)*w+x])
			}
			if y >= 0 {
				dst[y*w+x].setShare(sum, share)
			}
			if y >= radius {
				sum.subtract(&g.across[(y-radius)*w+x])
			}
		}
	}
}

func (l *light) add(m *light)      { l[0] += m[0]; l[1] += m[1]; l[2] += m[2]; l[3] += m[3] }
func (l *light) subtract(m *light) { l[0] -= m[0]; l[1] -= m[1]; l[2] -= m[2]; l[3] -= m[3] }

// setShare sets l to share/2^24 of m.
func (l *light) setShare(m *light, share int64) {
	l[0], l[1] = int32(int64(m[0])*share>>24), int32(int64(m[1])*share>>24)
	l[2], l[3] = int32(int64(m[2])*share>>24), int32(int64(m[3])*share>>24)
}

// tone colours each patch: the light covers a share of the background, which
// tints a light page just as it brightens a dark one.
func (g *glow) tone() {
	plain, encode := g.scene.inks.colors[0], sRGB()
	unlit := (wide(plain.R) | wide(plain.G)<<lane | wide(plain.B)<<(2*lane)) * 16
	gain := g.scene.look.Glow * g.scene.look.Glow * 0.9 / fullLight
	if g.scene.inks.light() {
		gain *= 6 // the eye needs far more to see a change in white than in black
	}
	for i := range g.halo {
		sum := g.halo[i]
		sum.add(&g.bloom[i])
		g.backdrop[i] = unlit
		if sum[3] == 0 {
			continue
		}
		// Crowded light levels off, so that a soup does not wash out.
		scale := gain / (1 + 3*gain*float64(sum[3]))
		clearShare := 1 - scale*float64(sum[3])
		g.backdrop[i] = 0
		for c, behind := range g.background {
			linear := behind*clearShare + scale*float64(sum[c])
			g.backdrop[i] |= wide(encode[min(int(linear*linearSteps+0.5), linearSteps)]) << (lane * c)
		}
	}
}

const linearSteps = 1 << 14

// sRGB maps linear light to a level times 16.
var sRGB = sync.OnceValue(func() *[linearSteps + 1]uint16 {
	table := new([linearSteps + 1]uint16)
	for i := range table {
		table[i] = uint16(math.Round(colorful.LinearRgb(float64(i)/linearSteps, 0, 0).R * 255 * 16))
	}
	return table
})

// compose puts a row of the layer over the glow in g.line.
func (g *glow) compose(dst, layer []uint8) {
	plain := g.scene.inks.asLayer[0]
	for x, t := range g.columns {
		pixel := binary.LittleEndian.Uint32(layer[4*x:])
		if pixel>>24 != 0xff {
			w := (weigh(g.line[t.patch], g.line[t.patch+1], t.weight) + 8*laneOnes) >> 4
			behind := uint32(w&0xff | w>>(lane-8)&0xff00 | w>>(2*lane-16)&0xff0000)
			if pixel == plain {
				pixel = behind
			} else {
				pixel = relight(pixel, plain, behind)
			}
		}
		binary.LittleEndian.PutUint32(dst[4*x:], pixel|0xff<<24)
	}
}

// relight swaps the background that shows through a pixel for a lit one.
func relight(pixel, plain, lit uint32) (result uint32) {
	through := int(0xff - pixel>>24)
	for shift := 0; shift < 24; shift += 8 {
		level := int(uint8(pixel>>shift)) + (int(uint8(lit>>shift))-int(uint8(plain>>shift)))*through/0xff
		result |= uint32(min(max(level, 0), 0xff)) << shift
	}
	return result
}
