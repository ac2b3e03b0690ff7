package paint

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/script"
)

// An overlayer lays cells one by one over a backdrop, in any colour and at any
// size. Their edges keep to whole pixels. Its cost follows the cells that show,
// also when it paints palette indices.
type overlayer struct {
	kit    *Kit
	mapper *mapper // nil unless it is to paint indices
	back   *backdrop
	shift  image.Point // of the backdrop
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
	live        bool
}

// A cellMask is how much of each pixel a cell covers, in 256ths.
type cellMask struct {
	rows  [][]lanes // the distinct ones
	rowOf []int
	full  bool // it covers all, so it can stretch to any size
}

func newCellMask(look script.Look) *cellMask {
	m := &cellMask{full: true}
	for _, steps := range coverRows(look, wholeForm) {
		row := make([]lanes, len(steps))
		for x, step := range steps {
			row[x] = 256 * lanes(step&^onGrid) / coverSteps
			m.full = m.full && row[x] == 256
		}
		m.rowOf = append(m.rowOf, indexOrAdd(&m.rows, row))
	}
	return m
}

func (o *overlayer) paint(m *raster.Image, e Exposure) {
	k, s := o.kit, e.Snapshot
	o.showLight(e)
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
		switch lit := o.lightRow(y); {
		case lit || grid && rowEnd-y <= gridLine(k.look):
		case len(o.marks) == 0 && !grid || !within:
			if repeat(m, &blank) {
				continue
			}
		case repeat(m, &o.painted[which]):
			continue
		}
		pixels := m.AddRow()
		o.copyBackdrop(pixels, m.Depth, y)
		if grid {
			o.drawGrid(pixels, m.Depth, rowEnd-y, s.Cols, func(column int) int { return edge(left, column) })
		}
		if which < len(k.mask.rows) {
			o.drawMarks(pixels, m.Depth, y, k.mask.rows[which])
		}
	}
}

// showLight brings the backdrop to the generation and the view of e.
func (o *overlayer) showLight(e Exposure) {
	ls := o.kit.lamps
	if ls == nil {
		return
	}
	if o.back == nil || o.back.mapper != o.mapper {
		o.back = newBackdrop(ls, o.kit.inks, o.mapper)
	}
	o.back.show(e.Generation)
	x0, y0 := ls.View.Position(ls.View.Anchor)
	x, y := e.View.Position(ls.View.Anchor)
	if ls.Period > 0 {
		laps := e.View.Pixels / float64(e.View.Bin) * float64(e.Generation) / float64(ls.Period)
		x, y = x+laps*float64(ls.Shift.X), y+laps*float64(ls.Shift.Y)
	}
	o.shift = image.Pt(int(math.Floor(x-x0+0.5+1e-6)), int(math.Floor(y-y0+0.5+1e-6)))
}

// lightRow reports whether the backdrop reaches row y.
func (o *overlayer) lightRow(y int) bool {
	return o.back != nil && y-o.shift.Y >= o.back.lamps.rect.Min.Y && y-o.shift.Y < o.back.lamps.rect.Max.Y
}

func (o *overlayer) findMarks(e Exposure, row int, edge func(column int) int) {
	s, in := e.Snapshot, o.kit.inks
	shades := s.Shades[row*s.Cols:][:s.Cols]
	for x := nextShade(shades, 0); x < len(shades); x = nextShade(shades, x+1) {
		color, opacity := in.overlay(e, row*s.Cols+x)
		o.marks = append(o.marks, mark{edge(x), edge(x + 1), color, opacity, in.finishes[shades[x]].live})
	}
}

func (o *overlayer) copyBackdrop(row []uint8, depth raster.Depth, y int) {
	if depth == raster.Indexed {
		clear(row)
	} else {
		fill(row, o.kit.inks.asLayer[0])
	}
	if !o.lightRow(y) {
		return
	}
	part := o.back.lamps.rect.Add(o.shift).Intersect(image.Rect(0, y, o.kit.look.Stage.X, y+1))
	if part.Empty() {
		return
	}
	from, n := o.back.layer, int(depth)
	if depth == raster.Indexed {
		from = o.back.indices
	}
	copy(row[n*part.Min.X:n*part.Max.X], from[n*o.back.offset(part.Min.Sub(o.shift)):])
}

// behind returns the backdrop's pixel.
func (o *overlayer) behind(x, y int) uint32 {
	if p := image.Pt(x, y).Sub(o.shift); o.back != nil && p.In(o.back.lamps.rect) {
		return binary.LittleEndian.Uint32(o.back.layer[4*o.back.offset(p):])
	}
	return o.kit.inks.asLayer[0]
}

func (o *overlayer) set(row []uint8, depth raster.Depth, x int, pixel uint32) {
	if depth == raster.Indexed {
		row[x] = o.mapper.indexOfLayer(pixel)
	} else {
		binary.LittleEndian.PutUint32(row[4*x:], pixel)
	}
}

// drawGrid draws the lines in a row that is so far above the next row of bins.
func (o *overlayer) drawGrid(row []uint8, depth raster.Depth, above, columns int, edge func(column int) int) {
	line, ink := gridLine(o.kit.look), o.kit.inks.asLayer[o.kit.inks.grid]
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

func (o *overlayer) drawMarks(row []uint8, depth raster.Depth, y int, mask []lanes) {
	width, full := o.kit.look.Stage.X, o.kit.mask.full
	for i := range o.marks {
		m := &o.marks[i]
		right := min(m.right, width)
		if !full {
			right = min(right, m.left+len(mask))
		}
		var under, pixel uint32
		var cover lanes
		for x := max(m.left, 0); x < right; x++ {
			c := m.opacity
			if !full {
				c = c * mask[x-m.left] >> 8
			}
			if c == 0 {
				continue
			}
			if u := o.behind(x, y); u != under || c != cover {
				under, cover, pixel = u, c, o.lay(m, u, c)
			}
			o.set(row, depth, x, pixel)
		}
	}
}

// lay returns a pixel of a mark over one of the backdrop. On the body of a lamp
// a live cell is a paler bead, and a trail does not show.
func (o *overlayer) lay(m *mark, under uint32, cover lanes) uint32 {
	body := under >> 24
	switch {
	case body < matte:
		return mixed(spread(under), m.color, cover, 8).pixel()
	case !m.live:
		return under
	case body == matte:
		return mixed(spread(under), white, cover*o.kit.bead/3>>8, 8).pixel()
	}
	return mixed(spread(under), white, cover*o.kit.bead>>8, 8).pixel()
}
