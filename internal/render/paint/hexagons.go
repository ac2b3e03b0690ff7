package paint

import (
	"math"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// A hexagonPainter paints a surface of cells on the lattice of hexagons, at any scale and offset.
// No two of its rows meet the pixels alike, so there are no sprites: each pixel gets
// the area that cells cover in it.
type hexagonPainter struct {
	sums [][4]float32 // a pixel row, less the background
	// covers has what a cell of each form covers of that row. The last is for the grid.
	covers [forms + 1]cover
	bodies [forms + 1]body
}

// A body is a hexagon or a circle, so many pixels across, with a hole that may be 0.
type body struct {
	round       bool
	width, hole float64
}

// bodiesOf returns that of each form, and then the grid's, for cells so many pixels apart.
// They have so much of their gaps and lines, which in tiny cells would only make moiré.
func bodiesOf(look *script.Look, pitch, detail float64) (all [forms + 1]body) {
	gap := float64(look.Gap)
	if look.Grid {
		gap = max(gap, 1)
	}
	width := pitch - min(gap*detail, pitch/2)
	round := look.Shape == script.Circle && width >= script.ShapeFrom
	all[wholeForm] = body{round, width, 0}
	all[ringForm] = body{round, width, max(width-2*max(width/8, 1), 0)}
	all[smallForm] = body{round, max(width*0.38, min(width, 1.5)), 0}
	for f := tenthForm; f < forms; f++ {
		all[f] = body{round, width * f.size(), 0}
	}
	all[forms] = body{false, pitch, pitch - float64(gridLine(*look))}
	return all
}

// tip is the distance from the centre of a hexagon to a corner, if its width is 1.
var tip = 1 / math.Sqrt(3)

// reach returns half the length of the line through a whole shape, so far below its centre.
func (b body) reach(width, below float64) float64 {
	if b.round {
		return math.Sqrt(max(width*width/4-below*below, 0))
	}
	return min(max((width*tip-math.Abs(below))/tip, 0), width/2)
}

// scans is how many lines across a row of pixels measure what covers it.
const scans = 6

// A cover is the share of some pixels of a row that one cell covers.
type cover struct {
	outer, inner [scans]float32 // the reach of each line
	widest       float64
	// shares is for a cell whose centre is phase to the right of the edge of a pixel.
	// They start at first pixels from that one.
	phase  float64
	first  int
	shares []float32
}

// cut prepares c for the row of pixels whose top is so far below the centre of b.
func (c *cover) cut(b body, top float64) {
	c.widest, c.phase = 0, -1
	for i := range scans {
		below := top + (float64(i)+0.5)/scans
		reach := b.reach(b.width, below)
		c.outer[i], c.inner[i], c.widest = float32(reach), float32(b.reach(b.hole, below)), max(c.widest, reach)
	}
}

// place works out the shares, which in a view of whole pixels the cells of a row have in common.
func (c *cover) place(phase float64) {
	if phase == c.phase {
		return
	}
	c.phase, c.first, c.shares = phase, int(math.Floor(phase-c.widest)), c.shares[:0]
	solid := min(c.outer[0], c.outer[scans-1])
	for x := float32(float64(c.first) - phase); x < float32(c.widest); x++ {
		if x >= -solid && x+1 <= solid && c.inner == [scans]float32{} {
			c.shares = append(c.shares, 1)
			continue
		}
		var share float32
		for i, reach := range c.outer {
			share += max(min(x+1, reach)-max(x, -reach), 0) - max(min(x+1, c.inner[i])-max(x, -c.inner[i]), 0)
		}
		c.shares = append(c.shares, share/scans)
	}
}

func (c *hexagonPainter) paint(m *raster.Image, kit *Kit, e Exposure) {
	look, s, pitch := &kit.look, e.Snapshot, e.bin()
	detail := 1.0
	if look.Zooms {
		detail = min(max((pitch-3)/float64(max(look.Cell-3, 1)), 0), 1)
	}
	c.bodies, c.sums = bodiesOf(look, pitch, detail), slices.Grow(c.sums[:0], look.Stage.X)[:look.Stage.X]
	left, top := e.View.Position(s.Origin)
	rise, blank := pitch*look.Lattice.Rise(), -1
	for y := range look.Stage.Y {
		lit := false
		first := int(math.Ceil((float64(y)-pitch*tip-top)/rise - 0.5))
		for r := max(first, 0); r < s.Rows; r++ {
			x, middle := look.Lattice.Across(0.5, float64(r)+0.5)
			below := float64(y) - top - middle*pitch
			if below+1 <= -pitch*tip {
				break
			}
			if look.Grid && detail > 0 {
				c.addGrid(kit.inks, s.Cols, left+x*pitch, below, pitch, float32(detail))
				lit = true
			}
			lit = c.addRow(kit.inks, e, r, left+x*pitch, below) || lit
		}
		if lit || !repeat(m, &blank) {
			settleRow(m.AddRow(), c.sums, kit.inks.onSurface[0])
		}
	}
}

// onStage returns which of a row of cells may touch the stage. The first has its centre at x.
func (c *hexagonPainter) onStage(count int, x, pitch float64) (from, to int) {
	to = min(max(int((float64(len(c.sums))-x)/pitch)+2, 0), count)
	return min(max(int(-x/pitch)-1, 0), to), to
}

func (c *hexagonPainter) addGrid(in *inks, count int, x, below, pitch float64, strength float32) {
	lift, lines := in.lift(in.onSurface[in.grid]), &c.covers[forms]
	for i := range lift {
		lift[i] *= strength
	}
	lines.cut(c.bodies[forms], below)
	for d, end := c.onStage(count, x, pitch); d < end; d++ {
		c.add(lines, x+float64(d)*pitch, &lift)
	}
}

// addRow adds what the bins of row r cover, and reports whether any showed.
func (c *hexagonPainter) addRow(in *inks, e Exposure, r int, x, below float64) (lit bool) {
	pitch, first := e.bin(), r*e.Snapshot.Cols
	from, to := c.onStage(e.Snapshot.Cols, x, pitch)
	bins := e.Snapshot.Shades[first:][:to]
	var ready [forms]bool
	for d := nextShade(bins, from); d < to; d = nextShade(bins, d+1) {
		f := in.forms[bins[d]]
		if !ready[f] {
			c.covers[f].cut(c.bodies[f], below)
			ready[f] = true
		}
		if c.covers[f].widest > 0 {
			lift := in.lift(in.surfacePixel(e, first+d))
			c.add(&c.covers[f], x+float64(d)*pitch, &lift)
			lit = true
		}
	}
	return lit
}

// add adds a cell whose centre is at x.
func (c *hexagonPainter) add(cv *cover, x float64, lift *[4]float32) {
	// Rounding makes a loop that travels close exactly.
	const fine = 256
	at := int(math.Floor(x*fine + 0.5))
	cv.place(float64(at&(fine-1)) / fine)
	start := at>>8 + cv.first
	from, to := max(-start, 0), min(len(cv.shares), len(c.sums)-start)
	if from >= to {
		return
	}
	shares, l := cv.shares[from:to], *lift
	sums := c.sums[start+from:][:len(shares)]
	for i, share := range shares {
		sum := &sums[i]
		sum[0], sum[1], sum[2], sum[3] = sum[0]+l[0]*share, sum[1]+l[1]*share, sum[2]+l[2]*share, sum[3]+l[3]*share
	}
}
