package paint

import (
	"encoding/binary"
	"math"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/quantize"
	"github.com/liferender/liferender/internal/script"
)

// A tintPainter lays cells one by one, in any colour and at any size. Their edges keep to
// whole pixels. Its cost follows the cells that show, also when it paints palette indices.
type tintPainter struct {
	kit    *Kit
	mapper *quantize.Mapper // nil unless it is to paint indices
	marks  []mark
	// For each row of the cell's mask, the y at which it was painted in this row
	// of bins; -1 if it has not been.
	painted []int
}

// A mark is a bin that shows.
type mark struct {
	left, right int
	color       lanes
	opacity     lanes
	form        form
}

// A cellMask is how much of each pixel a cell covers, in 256ths.
type cellMask struct {
	rows  [][]lanes // the distinct ones
	rowOf []int
	full  bool // it covers all, so it can stretch to any size
}

func newCellMask(look script.Look, in *inks) *cellMask {
	m := &cellMask{full: true}
	for _, steps := range formRows(look, in) {
		row := make([]lanes, len(steps))
		for x, step := range steps {
			row[x] = 256 * lanes(step&^onGrid) / coverSteps
			m.full = m.full && row[x] == 256
		}
		m.rowOf = append(m.rowOf, indexOrAdd(&m.rows, row))
	}
	return m
}

func (o *tintPainter) paint(m *raster.Image, e Exposure) {
	k, s := o.kit, e.Snapshot
	left, top := e.View.Position(s.Origin)
	side := e.bin()
	edge := func(start float64, i int) int { return int(math.Floor(start + float64(i)*side + 0.5 + 1e-6)) }
	row, rowTop, rowEnd, blank := -1, 0, edge(top, 0), -1
	o.marks = o.marks[:0]
	for y := range k.look.Stage.Y {
		if y >= rowEnd {
			for y >= rowEnd && row < s.Rows {
				row, rowTop, rowEnd = row+1, rowEnd, edge(top, row+2)
			}
			if o.marks = o.marks[:0]; row < s.Rows {
				o.findMarks(e, row, func(column int) int { return edge(left, column) })
			}
			o.painted = unset(o.painted, len(k.mask.rows)+1)
		}
		within := row >= 0 && row < s.Rows
		which := len(k.mask.rows) // the pixel that a fractional size leaves over
		if k.mask.full {
			which = 0
		} else if within && y-rowTop < len(k.mask.rowOf) {
			which = k.mask.rowOf[y-rowTop]
		}
		grid := k.look.Grid && within
		switch {
		case grid && rowEnd-y <= gridLine(k.look):
		case len(o.marks) == 0 && !grid || !within:
			if repeat(m, &blank) {
				continue
			}
		case repeat(m, &o.painted[which]):
			continue
		}
		pixels := m.AddRow()
		if m.Depth == raster.Indexed {
			clear(pixels)
		} else {
			fill(pixels, k.inks.onSurface[0])
		}
		if grid {
			o.drawGrid(pixels, m.Depth, rowEnd-y, s.Cols, func(column int) int { return edge(left, column) })
		}
		if which < len(k.mask.rows) {
			o.drawMarks(pixels, m.Depth, k.mask.rows[which])
		}
	}
}

func (o *tintPainter) findMarks(e Exposure, row int, edge func(column int) int) {
	s, in := e.Snapshot, o.kit.inks
	shades := s.Shades[row*s.Cols:][:s.Cols]
	for x := nextShade(shades, 0); x < len(shades); x = nextShade(shades, x+1) {
		color, opacity := in.overlay(e, row*s.Cols+x)
		o.marks = append(o.marks, mark{edge(x), edge(x + 1), color, opacity, in.forms[shades[x]]})
	}
}

func (o *tintPainter) set(row []uint8, depth raster.Depth, x int, pixel uint32) {
	switch {
	case depth == raster.TrueColor:
		binary.LittleEndian.PutUint32(row[4*x:], pixel)
	case o.kit.Transparent():
		row[x] = o.mapper.Index(raster.Unpremultiplied(pixel))
	default:
		row[x] = o.mapper.Index(pixel | solid<<24)
	}
}

// drawGrid draws the lines in a row that is so far above the next row of bins.
func (o *tintPainter) drawGrid(row []uint8, depth raster.Depth, above, columns int, edge func(column int) int) {
	line, ink := gridLine(o.kit.look), o.kit.inks.onSurface[o.kit.inks.grid]
	for column := range columns {
		from, to := edge(column+1)-line, edge(column+1)
		if above <= line {
			from = edge(column)
		}
		for x := max(from, 0); x < min(to, o.kit.look.Stage.X); x++ {
			o.set(row, depth, x, ink)
		}
	}
}

func (o *tintPainter) drawMarks(row []uint8, depth raster.Depth, masks []lanes) {
	width, side, full, page := o.kit.look.Stage.X, o.kit.look.Cell, o.kit.mask.full, spread(o.kit.inks.onSurface[0])
	for i := range o.marks {
		m := &o.marks[i]
		right, mask := min(m.right, width), masks[int(m.form)*side:]
		if !full {
			right = min(right, m.left+side)
		}
		var pixel uint32
		var cover lanes
		for x := max(m.left, 0); x < right; x++ {
			c := m.opacity
			if !full {
				c = c * mask[x-m.left] >> 8
			}
			if c == 0 {
				continue
			}
			if c != cover {
				cover, pixel = c, mixed(page, m.color, c, 8).pixel()
			}
			o.set(row, depth, x, pixel)
		}
	}
}
