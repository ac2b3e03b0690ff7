package paint

import (
	"image"
	"image/color"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// A glow lights the background around cells. Light varies slowly, so it is
// gathered, blurred and coloured on a coarse grid of patches, and only the
// result is spread over pixels.
//
// Light is lanes of linear red, green and blue, weighted by the fourth: how much
// of it there is. Integers keep a blur exact, so that a change in one place
// cannot flicker in another.
type glow struct {
	kit     *Kit
	patch   int         // pixels along a side
	size    image.Point // in patches
	emitted [256]lanes
	byTint  [1 << 15]lanes // for five bits of each channel; 0 if not known yet
	colors  glowColors
	shine   shine
	inked   inked

	// grid has the light by patch, and then its colours in the rows that are lit.
	grid    []lanes
	lit     []bool
	line    []lanes // a row of patches
	bare    []lanes // the colours of one that is not lit
	boxes   [4]box
	columns reaches
	weights []lanes // of the next patch, for the pixels from one to the next
	wide    [2]struct {
		pixels []uint8 // a row of patches
		of     int     // which, or -1
	}
	unlit []int // for each stored row of the surface, the first y at which it has no glow
}

// fullLight is a patch under a newborn cell. Eight of them fit in a lane.
const fullLight = 8000

// Two neighbouring patches are weighed in 64ths.
const tapBits = 6

func newGlow(k *Kit) *glow {
	g := &glow{kit: k, patch: max(k.look.Cell/2, 4), colors: newGlowColors(k), shine: shine{k.inks.onSurface[0], uint32(k.inks.colors[0].A) << 24}}
	// A patch to spare on each side gives every pixel four around it. Vector kernels take four at a time.
	g.size = k.look.Stage.Div(g.patch).Add(image.Pt(3, 3))
	g.size.X = (g.size.X + 3) &^ 3
	g.grid, g.lit, g.line = make([]lanes, g.size.X*g.size.Y), make([]bool, g.size.Y), make([]lanes, g.size.X)
	g.bare = slices.Repeat([]lanes{4*spread(k.inks.onSurface[0]) | g.colors.opaque}, g.size.X)
	// Two make a halo that hugs a cell, and two more a wide bloom. A box of even width is
	// half a patch off centre, so each pair leans both ways.
	g.boxes = [...]box{newBox(g.size.X, 1, 0), newBox(g.size.X, 2, 1), newBox(g.size.X, 3, 0), newBox(g.size.X, 3, 1)}
	for i := range g.patch + 3 {
		_, weight := g.tap(g.patch/2 + i)
		g.weights = append(g.weights, weight*ones)
	}
	for i := range g.wide {
		g.wide[i].pixels = make([]uint8, 4*g.size.X*g.patch)
	}
	for i, c := range k.inks.colors {
		g.emitted[i] = emission(c, k.inks.radiant[i])
	}
	return g
}

func emission(c color.NRGBA, radiant float64) lanes {
	// Pale light turns muddy as it thins, so the glow is more saturated.
	hue, saturation, value := script.Colorful(c).Hsv()
	vivid, w := colorful.Hsv(hue, min(2.2*saturation, 0.4+0.6*saturation), value), radiant*fullLight
	return lanesOf(int(linear(vivid.R)*w), int(linear(vivid.G)*w), int(linear(vivid.B)*w), int(w))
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
		*known = emission(raster.Opaque(tint&0xf8f8f8|0x040404), 1)
	}
	return known.scaled(lanes(in.finishes[shade].radiant * 1024))
}

// tap returns the patch before a pixel's centre, and the weight of the next.
func (g *glow) tap(pixel int) (patch int, weight lanes) {
	at := (2*pixel + 1 + g.patch) << tapBits / (2 * g.patch)
	return at >> tapBits, lanes(at & (1<<tapBits - 1))
}

func (g *glow) row(y int) []lanes { return g.grid[y*g.size.X:][:g.size.X] }

// paint fills m with the rows of l, with glow behind the cells.
func (g *glow) paint(m *raster.Image, l *surface, f Blend, finish func(dst, src []uint8)) {
	g.light(f)
	g.inked.reset(l)
	g.unlit, g.wide[0].of, g.wide[1].of = unset(g.unlit, l.Stored()), -1, -1
	like := func(y int) int {
		if patch, _ := g.tap(y); g.lit[patch] || g.lit[patch+1] {
			return y
		}
		if g.unlit[l.IDs[y]] < 0 {
			g.unlit[l.IDs[y]] = y
		}
		return g.unlit[l.IDs[y]]
	}
	m.Fill(like, func(row []uint8, y int) {
		patch, weight := g.tap(y)
		mixRow(row, g.widened(patch), g.widened(patch+1), weight<<(8-tapBits))
		if g.shine.lay(row, g.inked.of(l, y)); g.kit.Transparent() {
			finish(row, row)
		}
	})
}

// light works out the colours of a frame's patches. Each row goes through all the boxes
// while it is in the cache, and comes out of them a few rows later.
func (g *glow) light(f Blend) {
	for y, lit := range g.lit {
		if g.lit[y] = false; lit {
			clear(g.row(y))
		}
	}
	if g.gather(f.From, 1-f.Mix); f.Mix > 0 {
		g.gather(f.To, f.Mix)
	}
	const haloLag, bloomLag = 2, 9
	const flushed = 2*bloomLag + 1 // so many dark rows leave the boxes empty
	boxes, halo, bloom := &g.boxes, g.boxes[2].in, g.line
	dark := flushed // rows since one with light
	for y := range g.size.Y + flushed {
		if dark++; y < g.size.Y && g.lit[y] {
			dark = 0
			copy(boxes[0].in, g.row(y))
		} else if dark > flushed {
			continue
		} else {
			clear(boxes[0].in)
		}
		boxes[0].next(boxes[1].in)
		boxes[1].next(halo)
		boxes[2].next(boxes[3].in)
		boxes[3].next(bloom)
		if at := y - haloLag; at >= 0 && at < g.size.Y {
			copy(g.row(at), halo)
		}
		if at := y - bloomLag; at >= 0 && at < g.size.Y && dark < flushed {
			g.colors.tone(g.row(at), bloom)
			g.lit[at] = true
		}
	}
}

// A box takes the mean of 2^bits patches a side, from one row after another.
type box struct {
	bits   uint
	in     []lanes // the next row
	padded []lanes // that, and what the box reaches beyond its ends
	recent []lanes // the last rows, as means along each
	oldest int
	sums   []lanes // of those
}

// newBox returns one that leans to the top left, or with lean 1 the other way.
func newBox(width int, bits uint, lean int) box {
	side := 1 << bits
	padded := make([]lanes, width+side)
	return box{bits: bits, in: padded[side/2-lean:][:width], padded: padded, recent: make([]lanes, width*side), sums: make([]lanes, width)}
}

// next takes in a row, and sets dst to the one that it completes.
func (b *box) next(dst []lanes) {
	slideRow(dst, b.sums, b.recent[b.oldest*len(dst):], b.padded, b.bits)
	b.oldest = (b.oldest + 1) % (1 << b.bits)
}

// reaches has the patches that each bin overlaps, along one axis.
type reaches struct {
	all   []reach
	first []int32 // bin d has all[first[d]:first[d+1]]
}

type reach struct {
	patch int
	share lanes // in 1024ths
}

// cut lays count bins of a side along the patches, the first at start.
func (r *reaches) cut(start, side float64, count, patches int) {
	r.all, r.first = r.all[:0], append(r.first[:0], 0)
	for d := range count {
		from := start + float64(d)*side
		for p := max(int(from), 0); p < patches && float64(p) < from+side; p++ {
			r.all = append(r.all, reach{p, lanes(overlap(p, from, from+side)*1024 + 0.001)})
		}
		r.first = append(r.first, int32(len(r.all)))
	}
}

// gather adds each bin's light to the patches that it overlaps, by area.
func (g *glow) gather(e Exposure, share float64) {
	s, patch := e.Snapshot, float64(g.patch)
	left, top := e.View.Position(s.Origin)
	side, line := e.bin()/patch, g.line
	g.columns.cut(left/patch+1, side, s.Cols, g.size.X)
	lean, rise := side*e.View.Lattice.Lean(), side*e.View.Lattice.Rise()
	for r := range s.Rows {
		shades := s.Shades[r*s.Cols:][:s.Cols]
		x := nextShade(shades, 0)
		if x == len(shades) {
			continue
		}
		if clear(line); lean != 0 {
			g.columns.cut(left/patch+1-(float64(r)+0.5)*lean, side, s.Cols, g.size.X)
		}
		for ; x < len(shades); x = nextShade(shades, x+1) {
			light := g.lightOf(e, r*s.Cols+x)
			for _, to := range g.columns.all[g.columns.first[x]:g.columns.first[x+1]] {
				line[to.patch] += light.scaled(to.share)
			}
		}
		from := top/patch + 1 + float64(r)*rise
		for y := max(int(from), 0); y < g.size.Y && float64(y) < from+rise; y++ {
			addLight(g.row(y), line, lanes(overlap(y, from, from+rise)*share*1024+0.001))
			g.lit[y] = true
		}
	}
}

// overlap returns how much of the unit from i on lies between start and end.
func overlap(i int, start, end float64) float64 {
	return min(float64(i+1), end) - max(float64(i), start)
}

// widened returns the colours of a row of patches, spread over pixels.
func (g *glow) widened(y int) []uint8 {
	wide := &g.wide[y&1]
	if wide.of != y {
		patches := g.row(y)
		if !g.lit[y] {
			patches = g.bare
		}
		widenRow(wide.pixels, patches, g.weights, g.patch)
		wide.of = y
	}
	return wide.pixels[4*(g.patch-g.patch/2):] // the first pixels lie halfway between two patches
}
