package paint

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// A dotPainter paints bins that are too small to see. Where they are few, it draws
// each as a larger dot. Where they are crowded, it shades each by how its cells
// compare with its neighbours'. Dots that overlap mix their places in the palette,
// not their colours, so nothing turns grey, and the more active counts for more.
type dotPainter struct {
	kit   *Kit
	meter meter
	// ring has the rows of pixels that a row of bins may still reach. Its length is a power of two.
	ring []canvasRow
	next int // the first that is not yet in the picture
	// blank is the y of a row with nothing on it, or -1.
	blank int
	// sliding is the spots' own, and trails is how much of their trails is left.
	sliding bool
	trails  float32
}

type canvasRow struct {
	pixels   []gathered
	from, to int // those that are not zero lie between
}

type gathered struct {
	cover, weight float32
	heat          float32 // times weight
	tint          uint32
}

// heatSteps is how many places in the palette a bold picture has.
const heatSteps = 12

// heatInks has the ink for each step of heat and of cover.
type heatInks [heatSteps][coverSteps + 1]uint8

func newHeatInks(in *inks) *heatInks {
	table, shades := new(heatInks), in.shades.Live
	if in.heat[0][0] != 0 {
		shades = in.heat[0][:]
	} else if in.finishes[in.shades.Dead[0]].live { // cells that are about to die
		shades = append(slices.Clip(shades), in.shades.Dead[0])
	}
	for i := range table {
		heat := float32(i) / (heatSteps - 1)
		miss := func(shade uint8) float32 { return max(in.finishes[shade].heat-heat, heat-in.finishes[shade].heat) }
		shade := slices.MinFunc(shades, func(a, b uint8) int { return int(1e6 * (miss(a) - miss(b))) })
		for step := range table[i] {
			table[i][step] = in.tint(shade, step)
		}
	}
	return table
}

// paint adds the stage to m, as palette indices or as a surface.
func (b *dotPainter) paint(m *raster.Image, s *spots) {
	look := &b.kit.look
	b.meter.patch = 4 * look.Dot
	b.meter.measure(s, look.Stage.X, look.Stage.Y)
	// Cells grow little while they make shapes, and more once those are lost anyway.
	lost := math.Log2(look.BoldBelow() * float64(s.bin) / s.side)
	growth := min(max(lost/0.5, 0), 1)
	widest := max(s.side+growth*look.Dot/3, look.Dot*min(0.6+0.25*lost, 1.5)*growth)
	for len(b.ring) < 1<<bits.Len(uint(widest)+2) {
		b.ring = append(b.ring, canvasRow{pixels: make([]gathered, look.Stage.X), from: look.Stage.X})
	}
	if b.next, b.blank, b.sliding, b.trails = 0, -1, s.sliding, 1; look.Zooms {
		// Trails would fill the gaps that tell one dot from the next.
		b.trails = float32(1 - growth)
	}
	for r := range s.rows() {
		if x, y := s.rowAt(r); len(s.row(r)) > 0 {
			b.flush(m, int(math.Floor(y-widest/2-0.5)))
			b.addRow(s, s.row(r), x, y, widest)
		}
	}
	b.flush(m, look.Stage.Y)
}

func (b *dotPainter) addRow(s *spots, row []spot, left, y, widest float64) {
	// Dots grow until they would cover this share of their surroundings.
	const fullest = 0.55
	readings := b.meter.along(y)
	// The youngest cell speaks for a small bin. In a large one there is always some
	// young cell, so there it matters how many are.
	cooling := float32(0.8 * min(max(math.Log2(float64(s.bin))-2, 0)/3, 1))
	for i := range row {
		p, x := row[i], left+(float64(row[i].column)+0.5)*s.side
		if p.cells == 0 {
			if b.trails > 0 {
				b.addDot(&p, x, y, s.side, p.trail*b.trails)
			}
			continue
		}
		if cooling > 0 {
			const glider = 0.4 // the share of its cells that are newborn
			p.heat += (1 - p.heat) * cooling * (1 - float32(math.Sqrt(float64(min(p.born/(glider*p.cells), 1)))))
		}
		at, t := b.meter.place(x, len(readings))
		near, strength := readings[at].toward(readings[at+1], t), float32(1)
		if crowding := min((near.lit-0.2)/0.3, 1); crowding > 0 && s.bin > 1 {
			// A bin a little short of the mean is so by chance, and shading it would make moiré.
			// A pale colour turns grey as it dims, so it moves along the palette too.
			lack := min(max(1-2*p.cells*near.lit/near.cells, 0), 0.8) * crowding
			strength, p.heat = 1-0.7*lack, p.heat+(1-p.heat)*(0.1*crowding+0.4*lack)
		}
		b.addDot(&p, x, y, min(s.side*math.Sqrt(float64(max(fullest/near.lit, 1))), widest), strength)
	}
}

// addDot adds a square about x, y.
func (b *dotPainter) addDot(p *spot, x, y, side float64, strength float32) {
	left, top := x-side/2, y-side/2
	if !b.sliding { // hard edges pack better, and nothing slides across them
		side = math.Floor(side + 0.4)
		left, top = math.Floor(x-side/2+0.5), math.Floor(y-side/2+0.5)
	}
	across, down := spanOf(left, side, 0, b.kit.look.Stage.X), spanOf(top, side, b.next, b.kit.look.Stage.Y)
	if across.from >= across.to {
		return
	}
	priority, heat, tint := 1+7*(1-p.heat)*(1-p.heat), p.heat, p.tint
	for v := down.from; v < down.to; v++ {
		row, share := &b.ring[v&(len(b.ring)-1)], strength
		switch v {
		case down.from:
			share *= down.first
		case down.to - 1:
			share *= down.last
		}
		row.from, row.to = min(row.from, across.from), max(row.to, across.to)
		pixels := row.pixels[across.from:across.to]
		pixels[0].add(share*across.first, priority, heat, tint)
		if last := len(pixels) - 1; last > 0 {
			for u := 1; u < last; u++ {
				pixels[u].add(share, priority, heat, tint)
			}
			pixels[last].add(share*across.last, priority, heat, tint)
		}
	}
}

func (g *gathered) add(cover, priority, heat float32, tint uint32) {
	weight := cover * priority
	if tint != 0 && weight > g.weight/2 {
		g.tint = tint
	}
	g.cover, g.weight, g.heat = g.cover+cover, g.weight+weight, g.heat+weight*heat
}

// A span is the pixels that a dot touches along one axis, and its share of those at the ends.
type span struct {
	from, to    int
	first, last float32
}

// spanOf returns that of a dot, as far as it lies between two pixels.
func spanOf(start, side float64, least, most int) span {
	// Whole numbers have a quicker min and max.
	const unit = 1 << 16
	from, to := max(int64(start*unit), int64(least)*unit), min(int64((start+side)*unit), int64(most)*unit)
	if from >= to {
		return span{}
	}
	return span{int(from >> 16), int((to-1)>>16) + 1, float32(min(from|(unit-1), to-1)+1-from) / unit, float32((to-1)&(unit-1)+1) / unit}
}

// flush adds to m the rows above end.
func (b *dotPainter) flush(m *raster.Image, end int) {
	for ; b.next < min(end, b.kit.look.Stage.Y); b.next++ {
		row := &b.ring[b.next&(len(b.ring)-1)]
		if row.from >= row.to && repeat(m, &b.blank) {
			continue
		}
		out := m.AddRow()
		if m.Depth == raster.Indexed {
			clear(out)
		} else {
			fill(out, b.kit.inks.onSurface[0])
		}
		if row.from < row.to {
			b.settle(out[int(m.Depth)*row.from:], row.pixels[row.from:row.to], m.Depth)
		}
		row.from, row.to = len(row.pixels), 0
	}
}

// settle moves what has been gathered into a row of a picture.
func (b *dotPainter) settle(out []uint8, pixels []gathered, depth raster.Depth) {
	in, inks := b.kit.inks, b.kit.heats
	plain, colors := spread(in.onSurface[0]), [heatSteps]lanes{}
	for heat := range colors {
		colors[heat] = spread(in.onSurface[inks[heat][coverSteps]])
	}
	for x := range pixels {
		g := &pixels[x]
		if g.weight == 0 {
			continue
		}
		heat := int32(g.heat/g.weight*(heatSteps-1) + 0.5)
		if depth == raster.Indexed {
			out[x] = inks[heat][min(int32(g.cover*coverSteps+0.5), coverSteps)]
			continue
		}
		color := colors[heat]
		if in.tinted != 0 {
			color = spread(g.tint)
		}
		binary.LittleEndian.PutUint32(out[4*x:4*x+4], mixed(plain, color, lanes(min(int32(g.cover*256), 256)), 8).pixel())
	}
	clear(pixels)
}
