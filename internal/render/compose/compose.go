// Package compose lays the layers of a frame over each other.
//
// In a palette's indices, a Compositor keeps its last picture, and works out again only
// the pixels under which some layer has changed. In true colour, to lay them all is quicker
// than to compare them. Each pixel depends on its frame alone, so all workers agree.
// A row that repeats in every layer is stored once.
package compose

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/raster"
	"github.com/liferender/liferender/internal/render/quantize"
)

// blockWidth is how many pixels of a row are found to have changed together.
const blockWidth = 16

// A Compositor paints frames of one stack of layers, for one goroutine.
type Compositor struct {
	size    image.Point
	mapper  *quantize.Mapper // nil in true colour
	dithers bool

	layers []*history
	canvas []uint8
	kept   []bool // by row: whether canvas has that of the last frame
	// mapped has, if it dithers, what each pixel was last mapped from and to.
	mapped []uint64
	remaps map[*[256]uint32]*remap

	earlier map[uint64]int // a row of this frame, by the hash of its IDs
	dirty   []bool         // by block
	line    []uint8
	crisp   []bool // nil unless it dithers
}

// New returns a compositor for pictures in true colour, or with a mapper, in its indices.
func New(size image.Point, mapper *quantize.Mapper, dithers bool) *Compositor {
	c := &Compositor{size: size, mapper: mapper, dithers: dithers, earlier: map[uint64]int{}}
	if mapper != nil {
		c.canvas, c.kept, c.remaps = make([]uint8, size.X*size.Y), make([]bool, size.Y), map[*[256]uint32]*remap{}
		c.dirty, c.line = make([]bool, whole.CeilDiv(size.X, blockWidth)), make([]uint8, 4*size.X)
	}
	if dithers {
		c.mapped, c.crisp = make([]uint64, size.X*size.Y), make([]bool, size.X)
	}
	return c
}

// Paint sets dst to the overlays, from the bottom up. Each call has the same layers.
// If dst is lazy, they must not change while it is read.
func (c *Compositor) Paint(dst *raster.Image, overlays []Overlay) {
	for len(c.layers) < len(overlays) {
		c.layers = append(c.layers, new(history))
	}
	for i, h := range c.layers {
		if c.mapper != nil && overlays[i].Pixels != nil {
			overlays[i].Pixels.Store()
		}
		h.begin(overlays[i])
	}
	clear(c.earlier)
	if c.mapper == nil {
		dst.Reset(c.size.X, c.size.Y, raster.TrueColor)
		dst.Fill(c.like, c.paintTrueColor)
		return
	}
	dst.Reset(c.size.X, c.size.Y, raster.Indexed)
	for y := range c.size.Y {
		if like := c.like(y); like != y {
			dst.RepeatRow(like)
			c.kept[y] = false
			continue
		}
		row := c.canvas[y*c.size.X:][:c.size.X]
		c.update(row, y)
		copy(dst.AddRow(), row)
	}
	for _, h := range c.layers {
		h.end()
	}
}

// like returns the first row that must equal row y.
func (c *Compositor) like(y int) int {
	var hash uint64
	if c.dithers {
		hash = uint64(y % quantize.DitherRows)
	}
	for _, h := range c.layers {
		hash = (hash<<5 ^ hash>>40 ^ uint64(h.rowID(y)+1)) * 0x9e3779b97f4a7c15
	}
	like, ok := c.earlier[hash]
	if !ok {
		c.earlier[hash] = y
	}
	inStep := !c.dithers || (y-like)%quantize.DitherRows == 0
	if !ok || !inStep || slices.ContainsFunc(c.layers, func(h *history) bool { return h.rowID(y) != h.rowID(like) }) {
		return y
	}
	return like
}

func (c *Compositor) paintTrueColor(row []uint8, y int) {
	if !c.blend(row, span{0, c.size.X}, y) {
		raster.Unpremultiply(row)
	}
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
		if to > from {
			c.paint(row, span{from * blockWidth, min(to*blockWidth, c.size.X)}, y)
		}
		from = to
	}
}

// paint works out some pixels of a row. Where there are only indices that hide
// what is below them, it never leaves the palette.
func (c *Compositor) paint(row []uint8, s span, y int) {
	var blended span
	for _, h := range c.layers {
		if !h.now.hides() || h.now.Colors == nil {
			blended = blended.union(h.ink(y).intersect(s))
		}
	}
	if blended.empty() {
		c.copyIndices(row, s, y)
		return
	}
	c.copyIndices(row, span{s.from, blended.from}, y)
	c.blend(c.line, blended, y)
	c.mapLine(row, blended, y)
	c.copyIndices(row, span{blended.to, s.to}, y)
}

// blend lays the layers into part of a line, and reports whether that is known to be opaque.
func (c *Compositor) blend(line []uint8, s span, y int) (covered bool) {
	crispIn := func(s span) []bool {
		if c.crisp == nil {
			return nil
		}
		return c.crisp[s.from:s.to]
	}
	shown := c.layers
	for i, h := range c.layers {
		if h.now.hides() && h.ink(y).intersect(s) == s {
			shown, covered = c.layers[i:], true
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
	return covered
}

// mapLine sets part of a row to the indices for what was blended.
func (c *Compositor) mapLine(row []uint8, s span, y int) {
	for x := s.from; x < s.to; x++ {
		pixel := binary.LittleEndian.Uint32(c.line[4*x:])
		if pixel>>24 != 0xff {
			pixel = raster.Unpremultiplied(pixel)
		}
		if !c.dithers || c.crisp[x] {
			row[x] = c.mapper.Index(pixel)
			continue
		}
		// What stands still is dithered once.
		known := &c.mapped[y*c.size.X+x]
		if uint32(*known>>8) != pixel {
			*known = uint64(pixel)<<8 | uint64(c.mapper.Dithered(pixel, x, y))
		}
		row[x] = uint8(*known)
	}
}

// A remap has the index in the palette for each of an overlay's.
type remap struct {
	table [256]uint8
	same  bool
}

func (c *Compositor) copyIndices(row []uint8, s span, y int) {
	clear(row[s.from:s.to])
	for _, h := range c.layers {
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
