// Package compose lays the layers of a frame over each other.
//
// A Compositor keeps its last picture, and works out again only the pixels under
// which some layer has changed. Each pixel depends on its frame alone, so all
// workers agree. Where most of the picture keeps changing, it stops comparing for a while. A row that repeats in every layer is stored once.
package compose

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/quantize"
)

// blockWidth is how many pixels of a row are found to have changed together.
const blockWidth = 16

// hurriedFrames are painted whole after one in which most pixels changed.
const hurriedFrames = 30

// A Compositor paints frames of one stack of layers, for one goroutine.
type Compositor struct {
	size    image.Point
	depth   raster.Depth
	mapper  *quantize.Mapper
	dithers bool

	layers []*history
	canvas []uint8
	kept   []bool // by row: whether canvas has that of the last frame
	// mapped has, if it dithers, what each pixel was last mapped from and to.
	mapped []uint64
	remaps map[*[256]uint32]*remap
	// changed counts the pixels of this frame that were found to have, and hurried the frames yet to be painted whole.
	changed, hurried int

	earlier map[uint64]int // a row of this frame, by the hash of its IDs
	active  []*history     // those on the row in hand
	dirty   []bool         // by block
	line    []uint8
	crisp   []bool // nil unless it dithers
}

// New returns a compositor for pictures in true colour, or with a mapper, in its indices.
func New(size image.Point, mapper *quantize.Mapper, dithers bool) *Compositor {
	c := &Compositor{
		size: size, depth: raster.TrueColor, kept: make([]bool, size.Y), earlier: map[uint64]int{},
		dirty: make([]bool, (size.X+blockWidth-1)/blockWidth), line: make([]uint8, 4*size.X),
	}
	if mapper != nil {
		c.depth, c.mapper, c.dithers, c.remaps = raster.Indexed, mapper, dithers, map[*[256]uint32]*remap{}
	}
	if c.canvas = make([]uint8, size.X*size.Y*int(c.depth)); c.dithers {
		c.mapped, c.crisp = make([]uint64, size.X*size.Y), make([]bool, size.X)
	}
	return c
}

// Paint sets dst to the overlays, from the bottom up. Each call has the same layers.
func (c *Compositor) Paint(dst *raster.Image, overlays []Overlay) {
	for len(c.layers) < len(overlays) {
		c.layers = append(c.layers, new(history))
	}
	for i, h := range c.layers {
		h.begin(overlays[i])
	}
	dst.Reset(c.size.X, c.size.Y, c.depth)
	clear(c.earlier)
	for y := range c.size.Y {
		if like, ok := c.findRepeat(y); ok {
			dst.RepeatRow(like)
			c.kept[y] = false
			continue
		}
		if c.hurried > 0 {
			c.kept[y] = false
			c.paint(dst.AddRow(), span{0, c.size.X}, y)
			continue
		}
		row := c.canvas[y*dst.Stride():][:dst.Stride()]
		c.update(row, y)
		copy(dst.AddRow(), row)
	}
	for _, h := range c.layers {
		h.end(c.hurried == 0)
	}
	if c.hurried = max(c.hurried-1, 0); c.depth == raster.TrueColor && 2*c.changed > c.size.X*dst.Stored() {
		c.hurried = hurriedFrames
	}
	c.changed = 0
}

// findRepeat finds the layers that have ink on row y, and any earlier row that must equal it.
func (c *Compositor) findRepeat(y int) (like int, ok bool) {
	var hash uint64
	if c.active = c.active[:0]; c.dithers {
		hash = uint64(y % quantize.DitherRows)
	}
	for i, h := range c.layers {
		if id := h.rowID(y); id >= 0 {
			hash = (hash<<5 ^ hash>>40 ^ uint64(id)<<16 ^ uint64(i+1)) * 0x9e3779b97f4a7c15
			c.active = append(c.active, h)
		}
	}
	if like, ok = c.earlier[hash]; !ok {
		c.earlier[hash] = y
	}
	inStep := !c.dithers || (y-like)%quantize.DitherRows == 0
	return like, ok && inStep && !slices.ContainsFunc(c.layers, func(h *history) bool { return h.rowID(y) != h.rowID(like) })
}

// update brings row y of the canvas to this frame.
func (c *Compositor) update(row []uint8, y int) {
	if !c.kept[y] {
		c.kept[y] = true
		c.paint(row, span{0, c.size.X}, y)
		return
	}
	changed := false
	for _, h := range c.layers {
		changed = h.markChanges(c.dirty, y) || changed
	}
	for from := 0; changed && from < len(c.dirty); from++ {
		to := from
		for ; to < len(c.dirty) && c.dirty[to]; to++ {
			c.dirty[to] = false
		}
		if c.changed += (to - from) * blockWidth; to > from {
			c.paint(row, span{from * blockWidth, min(to*blockWidth, c.size.X)}, y)
		}
		from = to
	}
}

// paint works out some pixels of a row. Where there are only indices that hide
// what is below them, it never leaves the palette.
func (c *Compositor) paint(row []uint8, s span, y int) {
	if c.depth == raster.TrueColor {
		c.blend(row, s, y)
		return
	}
	var blended span
	for _, h := range c.active {
		if !h.now.hides() || h.now.Colors == nil {
			blended = blended.union(h.ink(y).intersect(s))
		}
	}
	if blended.empty() {
		c.copyIndices(row, s, y)
		return
	}
	c.copyIndices(row, span{s.from, blended.from}, y)
	c.blend(row, blended, y)
	c.copyIndices(row, span{blended.to, s.to}, y)
}

func (c *Compositor) blend(row []uint8, s span, y int) {
	le, line := binary.LittleEndian, c.line
	if c.depth == raster.TrueColor {
		line = row
	}
	crispIn := func(s span) []bool {
		if c.crisp == nil {
			return nil
		}
		return c.crisp[s.from:s.to]
	}
	shown, covered := c.active, false
	for i, h := range c.active {
		if h.now.hides() && h.ink(y).intersect(s) == s {
			shown, covered = c.active[i:], true
		}
	}
	if !covered {
		clear(line[4*s.from : 4*s.to])
		clear(crispIn(s))
	}
	for _, h := range shown {
		if own := h.ink(y).intersect(s); !own.empty() {
			h.now.lay(line[4*own.from:4*own.to], crispIn(own), own.from, y)
		}
	}
	if c.depth == raster.TrueColor && opaque(line[4*s.from:4*s.to]) {
		return
	}
	for x := s.from; x < s.to; x++ {
		pixel := le.Uint32(line[4*x:])
		if pixel>>24 != 0xff {
			pixel = raster.Unpremultiplied(pixel)
		}
		switch {
		case c.depth == raster.TrueColor:
			le.PutUint32(row[4*x:], pixel)
		case !c.dithers || c.crisp[x]:
			row[x] = c.mapper.Index(pixel)
		default:
			// What stands still is dithered once.
			known := &c.mapped[y*c.size.X+x]
			if uint32(*known>>8) != pixel {
				*known = uint64(pixel)<<8 | uint64(c.mapper.Dithered(pixel, x, y))
			}
			row[x] = uint8(*known)
		}
	}
}

// opaque reports whether all of some pixels are.
func opaque(pixels []uint8) bool {
	const alphas = 0xff000000_ff000000
	le, all := binary.LittleEndian, uint64(alphas)
	for ; len(pixels) >= 32; pixels = pixels[32:] {
		all &= le.Uint64(pixels) & le.Uint64(pixels[8:]) & le.Uint64(pixels[16:]) & le.Uint64(pixels[24:])
	}
	for i := 3; i < len(pixels); i += 4 {
		all &= uint64(pixels[i])<<24 | 0xff<<56
	}
	return all == alphas
}

// A remap has the index in the palette for each of an overlay's.
type remap struct {
	table [256]uint8
	same  bool
}

func (c *Compositor) copyIndices(row []uint8, s span, y int) {
	clear(row[s.from:s.to])
	for _, h := range c.active {
		own := h.ink(y).intersect(s)
		if own.empty() {
			continue
		}
		dst, src, r := row[own.from:own.to], h.now.Pixels.Row(y - h.now.At.Y)[own.from-h.now.At.X:], c.remapOf(h.now.Colors)
		if r.same {
			copy(dst, src)
			continue
		}
		for x, index := range src[:len(dst)] {
			dst[x] = r.table[index]
		}
	}
}

func (c *Compositor) remapOf(colors *[256]uint32) *remap {
	r := c.remaps[colors]
	if r == nil {
		r = &remap{same: true}
		for i, pixel := range colors {
			r.table[i] = c.mapper.Index(raster.Unpremultiplied(pixel))
			r.same = r.same && (int(r.table[i]) == i || pixel == 0)
		}
		c.remaps[colors] = r
	}
	return r
}
