package age

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/script/camera"
)

const (
	coarseBin = 16
	// Reach is the most generations that a coarse window, or a Recall, looks back.
	Reach = quad.Margin
)

// Coarse reports whether the bins of w are so large that a snapshot rounds, so
// that its cost can follow the bins and not the cells:
//
//   - Their edges move to the nearest lines of a grid of blocks, whose side is
//     the largest power of two within half a bin. Density allows for the
//     area that a bin then has.
//   - A cell that has not changed for Reach generations is taken to be as it was
//     in the seed. That only shows if Shades.History is longer.
func Coarse(w camera.Window) bool { return w.Bin >= coarseBin }

// Seen returns a rectangle with all the cells that count in a snapshot of w.
func Seen(w camera.Window) image.Rectangle {
	if Coarse(w) {
		return w.Rect().Inset(-w.Bin / 4)
	}
	return w.Rect()
}

// Rounded returns a cell of the bin of w that a cell counts in. That is the cell
// itself unless w is Coarse.
func Rounded(w camera.Window, cell image.Point) image.Point {
	if !Coarse(w) {
		return cell
	}
	side := 1 << blockLevel(w)
	middle := func(v int) int { return whole.FloorDiv(v-gridAnchor.X, side)*side + gridAnchor.X + side/2 - 1 }
	return image.Pt(middle(cell.X), middle(cell.Y))
}

// gridAnchor is a corner of blocks of every size: they line up with patches.
var gridAnchor = camera.Grid

// blockLevel returns the logarithm of the side of the blocks from which the bins
// of w are put together. Blocks that fit the bins exactly may be as large as they like.
func blockLevel(w camera.Window) uint {
	from := w.Origin.Sub(gridAnchor)
	level := bits.TrailingZeros(uint(w.Bin | from.X | from.Y))
	if Coarse(w) {
		level = max(level, bits.Len(uint(w.Bin))-2)
	}
	return uint(level)
}

// A mark sums up the cells of a block.
type mark struct {
	live, born float32
	age        uint16 // of the youngest live cell, or 0
	shade      uint8
	// settled is 1 for a single cell that will look like this until it changes.
	settled uint8
}

// lower returns the lower of two numbers, of which 0 is none. Subtracting 1 wraps
// that round to the highest value.
// Whole words are compared, as bytes would take a branch.
func lower[T uint8 | uint16](a, b T) T { return T(min(uint32(a)-1, uint32(b)-1) + 1) }

func (m *mark) add(other *mark) {
	m.live, m.born = m.live+other.live, m.born+other.born
	m.age, m.shade = lower(m.age, other.age), lower(m.shade, other.shade)
}

// looks has the mark of a dead cell and of a live one, by the generations since
// it changed. The last is also for any more.
type looks [][2]mark

// looksFor fills l for a request.
func (s Shades) looksFor(l looks, r Request) looks {
	l = spare.Zeroed(l, s.History()+1)
	for i := range l {
		since := i
		if since >= Reach && Coarse(r.Window) {
			since = int(max(min(r.Run, int64(len(l))), Reach))
		} else {
			l[i][0].shade = s.Dead[min(since, len(s.Dead)-1)]
		}
		age := min(since+1, len(s.Live))
		l[i][1] = mark{live: 1, age: uint16(age), shade: s.Live[age-1]}
		if i >= len(s.Dead)-1 {
			l[i][0].settled = 1
		}
	}
	l[len(l)-1][1].settled = 1
	l[0][1].born = float32(min(s.History(), 1))
	return l
}

// A gatherer adds up the marks of blocks in the bins of a snapshot.
type gatherer struct {
	*Snapshot
	looks  looks
	states [][]uint8
	block  uint
	// seen is the blocks that count, in cells. Block x, y of them is in the bin
	// cols[x]+rows[y].
	seen       image.Rectangle
	cols, rows []int
	// widths and heights are those of the bins once rounded, in cells.
	widths, heights []float32
	// tallies are 0 between snapshots.
	tallies []struct{ live, born float32 }
}

func (g *gatherer) begin(s *Snapshot, r Request, shades Shades) {
	s.reset(r)
	g.states = shades.States
	g.Snapshot, g.looks, g.block = s, shades.looksFor(g.looks, r), blockLevel(r.Window)
	g.seen.Min.X, g.seen.Max.X = g.cut(&g.cols, &g.widths, r.Origin.X, r.Cols, 1)
	g.seen.Min.Y, g.seen.Max.Y = g.cut(&g.rows, &g.heights, r.Origin.Y, r.Rows, r.Cols)
	if len(g.tallies) < len(s.Crowds) {
		g.tallies = spare.Zeroed(g.tallies, len(s.Crowds))
	}
}

// cut shares out the blocks along one axis, and returns the cells that they span.
func (g *gatherer) cut(bins *[]int, sizes *[]float32, origin, count, stride int) (from, to int) {
	side := 1 << g.block
	edge := func(bin int) int {
		return whole.FloorDiv(origin+bin*g.Bin-gridAnchor.X+side/2, side)*side + gridAnchor.X
	}
	*bins, *sizes = (*bins)[:0], (*sizes)[:0]
	from = edge(0)
	to = from
	for bin := range count {
		end := edge(bin + 1)
		*sizes = append(*sizes, float32(end-to))
		for ; to < end; to += side {
			*bins = append(*bins, bin*stride)
		}
	}
	return from, to
}

func (g *gatherer) add(bin int, m *mark) {
	g.Shades[bin] = lower(g.Shades[bin], m.shade)
	if bin < len(g.Crowds) {
		t := &g.tallies[bin]
		t.live, t.born = t.live+m.live, t.born+m.born
	}
	if bin < len(g.Ages) {
		g.Ages[bin] = lower(g.Ages[bin], m.age)
	}
}

// addSpots adds those of a sketch whose first block is left, top, and returns their live cells.
// It is add, written out for the loop in which a vast machine spends the most.
func (g *gatherer) addSpots(spots []spot, left, top int) (live float64) {
	cols, rows, shades, ages, tallies := g.cols, g.rows, g.Shades, g.Ages, g.tallies[:len(g.Crowds)]
	for i := range spots {
		s := &spots[i]
		x, y := uint(left+int(s.x)), uint(top+int(s.y))
		if x >= uint(len(cols)) || y >= uint(len(rows)) {
			continue
		}
		bin := uint(rows[y] + cols[x])
		shades[bin], live = lower(shades[bin], s.shade), live+float64(s.live)
		if bin < uint(len(tallies)) {
			t := &tallies[bin]
			t.live, t.born = t.live+s.live, t.born+s.born
		}
		if bin < uint(len(ages)) {
			ages[bin] = lower(ages[bin], s.age)
		}
	}
	return live
}

// end turns the tallies into what the snapshot holds. A bin with live cells has a shade.
func (g *gatherer) end() {
	for row := 0; row < g.Rows && g.Bin > 1; row++ {
		shades := g.Shades[row*g.Cols:][:g.Cols]
		for col := 0; col < len(shades); col++ {
			for col+8 < len(shades) && binary.LittleEndian.Uint64(shades[col:]) == 0 {
				col += 8
			}
			bin := row*g.Cols + col
			if shades[col] == 0 || g.tallies[bin].live == 0 {
				continue
			}
			t := &g.tallies[bin]
			g.Crowds[bin] = uint8(min(t.live, math.MaxUint8))
			if bin < len(g.Density) {
				g.Density[bin], g.Activity[bin] = t.live/(g.widths[col]*g.heights[row]), uint8(t.born*math.MaxUint8/t.live+0.5)
			}
			t.live, t.born = 0, 0
		}
	}
	g.Snapshot = nil
}
