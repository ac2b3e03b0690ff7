package paint

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"sync"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
)

// A glow lights the background around cells. Light varies slowly, so it is
// gathered, blurred and coloured on a coarse grid of patches, and only the
// result is spread over pixels.
//
// Light is lanes of linear red, green and blue, weighted by the fourth: how much
// of it there is. Integers keep a blur exact, so that a change in one place
// cannot flicker in another.
type glow struct {
	kit        *Kit
	patch      int // pixels along a side
	size       image.Point
	emitted    [256]lanes
	byTint     [1 << 15]lanes // for five bits of each channel; 0 if not known yet
	background [3]float64     // linear
	opaque     lanes          // the bits that make a pixel so, unless the background is not

	halo, bloom, across []lanes // light, by patch
	backdrop            []lanes // sRGB in quarter levels, by patch
	line                []lanes // one row of patches
	weights             []lanes // of the next patch, for the pixels from one to the next
}

// fullLight is a patch under a newborn cell. Eight of them fit in a lane.
const fullLight = 8000

// Two neighbouring patches are weighed in 64ths.
const tapBits = 6

func newGlow(k *Kit) *glow {
	g := &glow{kit: k, patch: max(k.look.Cell/2, 4)}
	// A patch to spare on each side gives every pixel four around it.
	g.size = k.look.Stage.Div(g.patch).Add(image.Pt(3, 3))
	n := g.size.X * g.size.Y
	g.halo, g.bloom, g.across = make([]lanes, n), make([]lanes, n), make([]lanes, n)
	g.backdrop, g.line = make([]lanes, n), make([]lanes, g.size.X)
	for i := range g.patch {
		_, weight := g.tap(g.patch/2 + i)
		g.weights = append(g.weights, weight)
	}
	g.background[0], g.background[1], g.background[2] = toColorful(k.inks.colors[0]).LinearRgb()
	g.opaque = lanes(k.inks.colors[0].A) << 24
	for i, c := range k.inks.colors {
		g.emitted[i] = emission(c, k.inks.radiant[i])
	}
	return g
}

func emission(c color.NRGBA, radiant float64) lanes {
	// Pale light turns muddy as it thins, so the glow is more saturated.
	hue, saturation, value := toColorful(c).Hsv()
	r, g, b := colorful.Hsv(hue, min(2.2*saturation, 0.4+0.6*saturation), value).LinearRgb()
	w := radiant * fullLight
	return lanesOf(int(r*w), int(g*w), int(b*w), int(w))
}

// lightOf returns what bin i of e gives off.
func (g *glow) lightOf(e Exposure, i int) lanes {
	in, shade := g.kit.inks, e.Snapshot.Shades[i]
	if in.tinted == 0 {
		return g.emitted[shade]
	}
	tint := e.Tints[i]
	known := &g.byTint[tint>>3&0x1f|tint>>6&0x3e0|tint>>9&0x7c00]
	if *known == 0 {
		*known = emission(unpack(tint&0xf8f8f8|0x040404), 1)
	}
	return known.scaled(lanes(in.finishes[shade].radiant * 1024))
}

// tap returns the patch before a pixel's centre, and the weight of the next.
func (g *glow) tap(pixel int) (patch int, weight lanes) {
	at := (2*pixel + 1 + g.patch) << tapBits / (2 * g.patch)
	return at >> tapBits, lanes(at & (1<<tapBits - 1))
}

// paint adds to m the rows of layer, with glow behind the cells.
func (g *glow) paint(m, layer *raster.Image, f Frame) {
	clear(g.halo)
	g.gather(f.From, 1-f.Mix)
	if f.Mix > 0 {
		g.gather(f.To, f.Mix)
	}
	// A halo that hugs a cell, and a wide bloom. A box of even width is half a
	// patch off centre, so each pair leans both ways.
	g.blur(g.halo, g.halo, 1, 0)
	g.blur(g.halo, g.halo, 2, 1)
	g.blur(g.bloom, g.halo, 3, 0)
	g.blur(g.bloom, g.bloom, 3, 1)
	g.tone()
	for y := range layer.IDs {
		patch, weight := g.tap(y)
		above, below := g.backdrop[patch*g.size.X:], g.backdrop[(patch+1)*g.size.X:]
		for x := range g.line {
			g.line[x] = mixed(above[x], below[x], weight, tapBits)
		}
		row := m.AddRow()
		g.spreadLine(row)
		if g.overlay(row, layer.Row(y)); g.kit.Transparent() {
			unpremultiply(row, row)
		}
	}
}

// gather adds each bin's light to the patches that it overlaps, by area.
func (g *glow) gather(e Exposure, share float64) {
	s, patch := e.Snapshot, float64(g.patch)
	left, top := e.View.Position(s.Origin)
	side := e.bin()
	for i := nextShade(s.Shades, 0); i < len(s.Shades); i = nextShade(s.Shades, i+1) {
		x0, y0 := (left+float64(i%s.Cols)*side)/patch+1, (top+float64(i/s.Cols)*side)/patch+1
		x1, y1, light := x0+side/patch, y0+side/patch, g.lightOf(e, i)
		for y := max(int(y0), 0); y < g.size.Y && float64(y) < y1; y++ {
			height := overlap(y, y0, y1) * share
			for x := max(int(x0), 0); x < g.size.X && float64(x) < x1; x++ {
				g.halo[y*g.size.X+x] += light.scaled(lanes(int(overlap(x, x0, x1)*height*1024 + 0.001)))
			}
		}
	}
}

// overlap returns how much of the unit from i on lies between start and end.
func overlap(i int, start, end float64) float64 {
	return min(float64(i+1), end) - max(float64(i), start)
}

// blur sets dst to the mean of src over a box of 2^bits patches a side, by
// running sums. The box leans to the top left, or with lean 1 the other way.
func (g *glow) blur(dst, src []lanes, bits uint, lean int) {
	w, h := g.size.X, g.size.Y
	ahead := 1<<bits/2 - 1 + lean
	behind := 1<<bits - 1 - ahead
	for y := range h {
		in, out := src[y*w:][:w], g.across[y*w:][:w]
		var sum lanes
		for x := -ahead; x < w; x++ {
			if x+ahead < w {
				sum += in[x+ahead]
			}
			if x >= 0 {
				out[x] = sum.shifted(bits)
			}
			if x >= behind {
				sum -= in[x-behind]
			}
		}
	}
	sums := g.line
	clear(sums)
	for y := -ahead; y < h; y++ {
		if y+ahead < h {
			for x, l := range g.across[(y+ahead)*w:][:w] {
				sums[x] += l
			}
		}
		if y >= 0 {
			for x, sum := range sums {
				dst[y*w+x] = sum.shifted(bits)
			}
		}
		if y >= behind {
			for x, l := range g.across[(y-behind)*w:][:w] {
				sums[x] -= l
			}
		}
	}
}

// tone colours each patch: the light covers a share of the background, which
// tints a light page just as it brightens a dark one.
func (g *glow) tone() {
	encode, unlit := sRGB(), spread(g.kit.inks.asLayer[0])*4
	gain := g.kit.look.Glow * g.kit.look.Glow * 0.9 / fullLight
	if g.kit.inks.light() {
		gain *= 6 // the eye needs far more to see a change in white than in black
	}
	for i := range g.halo {
		r, gr, b, amount := (g.halo[i] + g.bloom[i]).split()
		if amount == 0 {
			g.backdrop[i] = unlit
			continue
		}
		// Crowded light levels off, so that a soup does not wash out.
		scale := gain / (1 + 3*gain*float64(amount))
		uncovered := 1 - scale*float64(amount)
		level := func(channel, light int) int {
			return int(encode[min(int((g.background[channel]*uncovered+scale*float64(light))*linearSteps+0.5), linearSteps)])
		}
		r, gr, b = level(0, r), level(1, gr), level(2, b)
		if g.backdrop[i] = lanesOf(r, gr, b, 0); g.opaque == 0 {
			// Over nothing, the light has the least alpha that gives the same over black.
			g.backdrop[i] = lanesOf(r, gr, b, max(r, gr, b))
		}
	}
}

const linearSteps = 1 << 14

// sRGB maps linear light to quarter levels.
var sRGB = sync.OnceValue(func() *[linearSteps + 1]uint16 {
	table := new([linearSteps + 1]uint16)
	for i := range table {
		table[i] = uint16(math.Round(colorful.LinearRgb(float64(i)/linearSteps, 0, 0).R * 255 * 4))
	}
	return table
})

// spreadLine fills a row of pixels with the glow in g.line.
func (g *glow) spreadLine(row []uint8) {
	// The first pixels lie halfway between two patches.
	weights, start := g.weights[len(g.weights)-g.patch/2:], 128*ones|g.opaque<<32
	for i := 0; len(row) > 0; i, weights = i+1, g.weights {
		from, slope := g.line[i]<<tapBits+start, g.line[i+1]-g.line[i]
		for _, weight := range weights {
			if len(row) < 4 {
				return
			}
			binary.LittleEndian.PutUint32(row, ((from + slope*weight) >> 8 & lowBytes).pixel())
			row = row[4:]
		}
	}
}

// overlay puts a row of the layer over a row of glow.
func (g *glow) overlay(row, layer []uint8) {
	le, plain := binary.LittleEndian, g.kit.inks.asLayer[0]
	lift := 256*ones - spread(plain)
	for len(layer) >= 4 && len(row) >= 4 {
		if len(layer) >= 8 && len(row) >= 8 && le.Uint64(layer) == uint64(plain)<<32|uint64(plain) {
			row, layer = row[8:], layer[8:]
			continue
		}
		pixel := le.Uint32(layer)
		if pixel>>24 != solid {
			// Add what the glow adds to the background, as far as that shows
			// through: in 128ths, and with 256 added to keep the lanes positive.
			through := lanes(256-pixel>>24) >> 1
			glow := ((spread(le.Uint32(row)) + lift) * through).shifted(7)
			pixel = (spread(pixel) + glow + (256-2*through)*ones).clamped().pixel() | uint32(g.opaque)
		}
		le.PutUint32(row, pixel)
		row, layer = row[4:], layer[4:]
	}
}
