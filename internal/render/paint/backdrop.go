package paint

import (
	"encoding/binary"
	"image"
	"math"
)

// A backdrop is the light of the lamps that are lit, over the background. Each
// worker has its own, and paints again only the patches that a lamp has changed.
// A patch depends on nothing but which lamps are lit, so all workers agree.
type backdrop struct {
	lamps *lamps
	inks  *inks
	lit   []bool
	dirty []bool // by patch
	// layer has pixels as a layer does, and indices their places in the palette,
	// if there is a mapper.
	layer   []uint8
	indices []uint8
	mapper  *mapper
}

func newBackdrop(l *lamps, in *inks, m *mapper) *backdrop {
	n := l.rect.Dx() * l.rect.Dy()
	b := &backdrop{lamps: l, inks: in, lit: make([]bool, len(l.all)), dirty: make([]bool, len(l.byPatch)), layer: make([]uint8, 4*n), mapper: m}
	fill(b.layer, in.asLayer[0])
	if m != nil {
		b.indices = make([]uint8, n)
	}
	return b
}

// fill sets every pixel of row.
func fill(row []uint8, pixel uint32) {
	if len(row) == 0 {
		return
	}
	binary.LittleEndian.PutUint32(row, pixel)
	for n := 4; n < len(row); {
		n += copy(row[n:], row[:n])
	}
}

// show lights the lamps of a generation.
func (b *backdrop) show(generation int64) {
	for i := range b.lamps.all {
		l := &b.lamps.all[i]
		if lit := l.Lit(generation); lit != b.lit[i] {
			b.lit[i] = lit
			for patch := range b.lamps.patches(l.reach()) {
				b.dirty[patch] = true
			}
		}
	}
	for patch, dirty := range b.dirty {
		if dirty {
			b.paint(patch)
		}
	}
	clear(b.dirty)
}

// A ray is what has reached one pixel.
type ray struct {
	redGreen, blueAmount uint64 // sums over the halos, in 32 bits each
	body                 uint16 // the strongest
	lamp                 *lamp  // whose body that is
}

func (b *backdrop) paint(patch int) {
	r := b.lamps.patchRect(patch)
	var rays [patchSide][patchSide]ray
	for _, i := range b.lamps.byPatch[patch] {
		if !b.lit[i] {
			continue
		}
		l := &b.lamps.all[i]
		redGreen, blueAmount := uint64(l.glow.R)|uint64(l.glow.G)<<32, uint64(l.glow.B)|1<<32
		part := l.halo.rect.Intersect(r)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := rays[y-r.Min.Y][part.Min.X-r.Min.X:]
			for x, weight := range l.halo.row(part, y) {
				row[x].redGreen += redGreen * uint64(weight)
				row[x].blueAmount += blueAmount * uint64(weight)
			}
		}
		part = l.body.rect.Intersect(r)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			row := rays[y-r.Min.Y][part.Min.X-r.Min.X:]
			for x, body := range l.body.row(part, y) {
				if body > row[x].body {
					row[x].body, row[x].lamp = body, l
				}
			}
		}
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		at := b.offset(image.Pt(r.Min.X, y))
		for x := range r.Dx() {
			pixel := b.shade(&rays[y-r.Min.Y][x])
			binary.LittleEndian.PutUint32(b.layer[4*(at+x):], pixel)
			if b.mapper != nil {
				b.indices[at+x] = b.mapper.indexOfLayer(pixel)
			}
		}
	}
}

func (b *backdrop) offset(p image.Point) int {
	p = p.Sub(b.lamps.rect.Min)
	return p.Y*b.lamps.rect.Dx() + p.X
}

// shade returns the pixel that a ray makes of the background.
func (b *backdrop) shade(r *ray) uint32 {
	pixel := spread(b.inks.asLayer[0])
	if amount := r.blueAmount >> 32; amount > 0 {
		if share := b.lamps.haloShare[min(amount>>haloShift, uint64(len(b.lamps.haloShare)-1))]; share > 0 {
			scale := 1 / float32(amount)
			level := func(sum uint64) int { return int(float32(uint32(sum))*scale + 0.5) }
			glow := lanesOf(level(r.redGreen), level(r.redGreen>>32), level(r.blueAmount), 0)
			if b.inks.transparent() {
				glow |= solid << 48
			}
			pixel = mixed(pixel, glow, lanes(share), 8)
		}
	}
	if r.lamp == nil {
		return pixel.pixel()
	}
	cover, depth := r.body>>8, r.body&math.MaxUint8
	return mixed(pixel, r.lamp.tones[depth*toneSteps>>8], lanes(cover+cover>>7), 8).pixel()
}
