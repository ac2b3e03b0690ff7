package paint

import (
	"image"
	"image/color"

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
	kit     *Kit
	patch   int         // pixels along a side
	size    image.Point // in patches
	emitted [256]lanes
	byTint  [1 << 15]lanes // for five bits of each channel; 0 if not known yet
	colors  glowColors
	shine   shine

	// These have the light by patch, and margin rows of none above and below. Only
	// the rows from top to bottom have any.
	halo, bloom, across []lanes
	top, bottom         int
	line                []lanes // a row of patches, with a margin on each side
	columns             reaches
	weights             []lanes // of the next patch, for the pixels from one to the next
	wide                [2]struct {
		pixels []lanes // a row of patches in sRGB, in quarter levels
		lit    bool
	}
	unlit []int // for each stored row of the surface, the y at which it was painted without glow
}

// fullLight is a patch under a newborn cell. Eight of them fit in a lane.
const fullLight = 8000

// Two neighbouring patches are weighed in 64ths.
const tapBits = 6

// margin is how many patches the widest box reaches.
const margin = 4

func newGlow(k *Kit) *glow {
	g := &glow{kit: k, patch: max(k.look.Cell/2, 4), shine: shine{k.inks.onSurface[0], uint32(k.inks.colors[0].A) << 24}}
	// A patch to spare on each side gives every pixel four around it.
	g.size = k.look.Stage.Div(g.patch).Add(image.Pt(3, 3))
	n := g.size.X * (g.size.Y + 2*margin)
	g.halo, g.bloom, g.across, g.line = make([]lanes, n), make([]lanes, n), make([]lanes, n), make([]lanes, g.size.X+2*margin)
	for i := range g.patch + 3 {
		_, weight := g.tap(g.patch/2 + i)
		g.weights = append(g.weights, weight*ones)
	}
	for i := range g.wide {
		g.wide[i].pixels = make([]lanes, g.size.X*g.patch)
	}
	for i, c := range k.inks.colors {
		g.emitted[i] = emission(c, k.inks.radiant[i])
	}
	g.colors.prepare(k)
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

// rows returns the patches of a grid from one row up to another.
func (g *glow) rows(grid []lanes, from, to int) []lanes {
	return grid[(from+margin)*g.size.X : (to+margin)*g.size.X]
}

// paint adds to m the rows of l, with glow behind the cells.
func (g *glow) paint(m *raster.Image, l *surface, f Blend, finish func(dst, src []uint8)) {
	g.light(f)
	g.unlit = unset(g.unlit, l.Stored())
	next, skip := 0, g.patch-g.patch/2 // the first pixels lie halfway between two patches
	for y, id := range l.IDs {
		patch, weight := g.tap(y)
		for ; next <= patch+1; next++ {
			g.widen(next)
		}
		above, below := &g.wide[patch&1], &g.wide[(patch+1)&1]
		if !above.lit && !below.lit && repeat(m, &g.unlit[id]) {
			continue
		}
		row := m.AddRow()
		if g.shine.row(row, l.row(y), above.pixels[skip:], below.pixels[skip:], weight); g.kit.Transparent() {
			finish(row, row)
		}
	}
}

// light works out the halo and the bloom of a frame.
func (g *glow) light(f Blend) {
	top, bottom := g.top, g.bottom
	clear(g.rows(g.halo, top, bottom))
	g.top, g.bottom = g.size.Y, 0
	if g.gather(f.From, 1-f.Mix); f.Mix > 0 {
		g.gather(f.To, f.Mix)
	}
	if g.top >= g.bottom {
		g.top, g.bottom = 0, 0
	}
	for _, grid := range [][]lanes{g.bloom, g.across} { // the blurs overwrite the rows with light
		clear(g.rows(grid, top, max(min(g.top, bottom), top)))
		clear(g.rows(grid, min(max(g.bottom, top), bottom), bottom))
	}
	if g.bottom == 0 {
		return
	}
	// A halo that hugs a cell, and a wide bloom. A box of even width is half a
	// patch off centre, so each pair leans both ways.
	g.blur(g.halo, g.halo, 1, 0)
	g.blur(g.halo, g.halo, 2, 1)
	g.blur(g.bloom, g.halo, 3, 0)
	g.blur(g.bloom, g.bloom, 3, 1)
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
	side, line := e.bin()/patch, g.line[margin:][:g.size.X]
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
			g.top, g.bottom = min(g.top, y), max(g.bottom, y+1)
			row, height := g.rows(g.halo, y, y+1)[:len(line)], lanes(overlap(y, from, from+rise)*share*1024+0.001)
			addLight(row, line, height)
		}
	}
}

// overlap returns how much of the unit from i on lies between start and end.
func overlap(i int, start, end float64) float64 {
	return min(float64(i+1), end) - max(float64(i), start)
}

// blur sets dst to the mean of src over a box of 2^bits patches a side. The box
// leans to the top left, or with lean 1 the other way.
func (g *glow) blur(dst, src []lanes, bits uint, lean int) {
	ahead := 1<<bits/2 - 1 + lean
	behind := 1<<bits - 1 - ahead
	for y := g.top; y < g.bottom; y++ {
		copy(g.line[margin:], g.rows(src, y, y+1))
		boxRow(g.rows(g.across, y, y+1), g.line[margin-behind:], 1, bits)
	}
	g.top, g.bottom = max(g.top-ahead, 0), min(g.bottom+behind, g.size.Y)
	for y := g.top; y < g.bottom; y++ {
		boxRow(g.rows(dst, y, y+1), g.rows(g.across, y-behind, y+ahead+1), g.size.X, bits)
	}
}

// widen colours a row of patches, and spreads it over pixels.
func (g *glow) widen(y int) {
	line, wide := g.line[margin:][:g.size.X], &g.wide[y&1]
	wide.lit = g.colors.tone(line, g.rows(g.halo, y, y+1), g.rows(g.bloom, y, y+1))
	widenRow(wide.pixels, line, g.weights, g.patch)
}
