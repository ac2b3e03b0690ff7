package paint

import (
	"math"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// An outline is a shape as a summed-area table, which gives the share of any
// box that the shape covers in four look-ups, at any size.
type outline [outlineSide + 1][outlineSide + 1]float32

const outlineSide = 256

func newOutline(shape script.Shape) *outline {
	m, o := mask(shape, outlineSide, 1), new(outline)
	for y := range outlineSide {
		var row float32
		for x := range outlineSide {
			row += float32(m.AlphaAt(x, y).A) / (255 * outlineSide * outlineSide)
			o[y+1][x+1] = o[y][x+1] + row
		}
	}
	return o
}

// A slice is the part of a bin that falls in one pixel, along one axis.
type slice struct {
	pixel, bin int
	from, to   int // in the outline's units
	// weight turns the outline's sum between them into pixels, whichever way they were rounded.
	weight float32
}

// An axis is how bins and pixels meet, across or down the stage.
type axis struct {
	slices []slice
	first  []int     // bin d has slices[first[d]:first[d+1]]
	line   []float32 // how much of each pixel is grid line; -1 outside the window
}

// cut lays count bins along pixels, the first at start.
func (a *axis) cut(start, bin, gap float64, count, pixels int) {
	a.slices, a.first, a.line = a.slices[:0], a.first[:0], slices.Grow(a.line[:0], pixels)[:pixels]
	for p := range a.line {
		a.line[p] = -1
		if along := (float64(p) + 0.5 - start) / bin; along >= 0 && along < float64(count) {
			a.line[p] = float32(max(1-math.Abs(along-math.Round(along))*bin, 0))
		}
	}
	for d := range count {
		a.first = append(a.first, len(a.slices))
		edge, side := start+float64(d)*bin+gap/2, bin-gap
		unit := func(p int) int { return int(min(max((float64(p)-edge)/side, 0), 1)*outlineSide + 0.5) }
		for p := max(int(math.Floor(edge)), 0); p < pixels && float64(p) < edge+side; p++ {
			from := min(unit(p), outlineSide-1)
			to := max(unit(p+1), from+1)
			a.slices = append(a.slices, slice{p, d, from, to, float32(overlap(p, edge, edge+side) * outlineSide / float64(to-from))})
		}
	}
	a.first = append(a.first, len(a.slices))
}

// A zoomPainter paints a surface at any scale and offset. Each pixel gets the exact
// area that cells cover in it, so a slow zoom or pan does not jitter.
type zoomPainter struct {
	across, down axis
	sums         [][4]float32 // a pixel row, less the background
}

func (z *zoomPainter) paint(m *raster.Image, kit *Kit, e Exposure) {
	look, s := &kit.look, e.Snapshot
	left, top := e.View.Position(s.Origin)
	bin := e.bin()
	// Gaps and grid lines in tiny cells would only make moiré.
	detail := min(max((bin-3)/float64(max(look.Cell-3, 1)), 0), 1)
	gap := min(float64(look.Gap)*detail, bin/2)
	z.across.cut(left, bin, gap, s.Cols, look.Stage.X)
	z.down.cut(top, bin, gap, s.Rows, look.Stage.Y)
	z.sums = slices.Grow(z.sums[:0], look.Stage.X)[:look.Stage.X]

	rest, blank := z.down.slices, -1
	for y := range look.Stage.Y {
		lit := look.Grid && detail > 0 && z.down.line[y] >= 0
		if lit {
			z.addGrid(kit.inks, z.down.line[y], float32(detail))
		}
		for ; len(rest) > 0 && rest[0].pixel == y; rest = rest[1:] {
			lit = z.addBins(kit, e, rest[0]) || lit
		}
		if lit || !repeat(m, &blank) {
			settleRow(m.AddRow(), z.sums, kit.inks.onSurface[0])
		}
	}
}

func (z *zoomPainter) addGrid(in *inks, down, strength float32) {
	lift := in.lift(in.onSurface[in.grid])
	for x, across := range z.across.line {
		if across >= 0 {
			z.add(x, &lift, max(across, down)*strength)
		}
	}
}

// addBins adds a slice of a row of bins, and reports whether any showed.
func (z *zoomPainter) addBins(kit *Kit, e Exposure, down slice) (lit bool) {
	above, below := &kit.outline[down.from], &kit.outline[down.to]
	in, first := kit.inks, down.bin*e.Snapshot.Cols
	bins := e.Snapshot.Shades[first:][:e.Snapshot.Cols]
	for d := nextShade(bins, 0); d < len(bins); d = nextShade(bins, d+1) {
		lift := in.lift(in.surfacePixel(e, first+d))
		for _, s := range z.across.slices[z.across.first[d]:z.across.first[d+1]] {
			z.add(s.pixel, &lift, min((below[s.to]-below[s.from]-above[s.to]+above[s.from])*s.weight*down.weight, 1))
		}
		lit = true
	}
	return lit
}

func (z *zoomPainter) add(x int, lift *[4]float32, share float32) {
	sum := &z.sums[x]
	sum[0], sum[1], sum[2], sum[3] = sum[0]+lift[0]*share, sum[1]+lift[1]*share, sum[2]+lift[2]*share, sum[3]+lift[3]*share
}

// surfacePixel returns that of a surface which bin i of e covers.
func (in *inks) surfacePixel(e Exposure, i int) uint32 {
	if in.tinted == 0 {
		return in.onSurface[e.Snapshot.Shades[i]]
	}
	color, opacity := in.overlay(e, i)
	return mixed(spread(in.onSurface[0]), color, opacity, 8).pixel()
}

// lift returns how far a pixel of a surface is from the background.
func (in *inks) lift(pixel uint32) (d [4]float32) {
	for c := range d {
		d[c] = float32(uint8(pixel>>(8*c))) - float32(uint8(in.onSurface[0]>>(8*c)))
	}
	return d
}
