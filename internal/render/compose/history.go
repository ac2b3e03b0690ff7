package compose

import (
	"bytes"
	"image"

	"github.com/liferender/liferender/internal/raster"
)

// A span is the pixels of a row from one up to another.
type span struct{ from, to int }

func (s span) empty() bool { return s.from >= s.to }

func (s span) intersect(t span) span { return span{max(s.from, t.from), min(s.to, t.to)} }

func (s span) union(t span) span {
	switch {
	case s.empty():
		return t
	case t.empty():
		return s
	}
	return span{min(s.from, t.from), max(s.to, t.to)}
}

// A look is an overlay, and where it has ink.
type look struct {
	Overlay
	bounds image.Rectangle
	inks   []span // by stored row
}

// ink returns the part of row y of the canvas outside which l is clear.
func (l *look) ink(y int) span {
	if y < l.bounds.Min.Y || y >= l.bounds.Max.Y {
		return span{}
	}
	own := l.inks[l.Pixels.IDs[y-l.At.Y]]
	return span{own.from + l.At.X, own.to + l.At.X}.intersect(span{l.bounds.Min.X, l.bounds.Max.X})
}

// A history is one layer in this frame and the last.
type history struct {
	now, before look
	// moved is true if more than its pixels may differ, and repainted if those may.
	moved, repainted bool
	// copied has the last pixels, as their painter overwrites its own.
	copied raster.Image
}

func (h *history) begin(o Overlay) {
	last := h.now.Overlay
	h.repainted = o.Opacity > 0 && (last.Opacity == 0 || o.Version != last.Version || o.Pixels != last.Pixels)
	h.moved = o.At != last.At || o.Opacity != last.Opacity || h.repainted && (o.Solid || o.Colors != last.Colors || o.box() != h.now.bounds)
	h.before = look{last, h.now.bounds, append(h.before.inks[:0], h.now.inks...)}
	h.before.Pixels, h.now.Overlay, h.now.bounds = &h.copied, o, o.box()
	if !h.repainted {
		return
	}
	h.now.inks = h.now.inks[:0]
	for id := range o.Pixels.Stored() {
		ink := span{0, o.Pixels.Width}
		if stride := o.Pixels.Stride(); !o.Solid && !o.Pixels.Pending() {
			ink = inkOf(o.Pixels.Pix[id*stride:][:stride], int(o.Pixels.Depth))
		}
		h.now.inks = append(h.now.inks, ink)
	}
}

// end copies the pixels if they have changed.
func (h *history) end() {
	if m := h.now.Pixels; h.repainted {
		if h.copied.Reset(m.Width, m.Height, m.Depth); !h.now.Solid {
			h.copied.Pix = append(h.copied.Pix, m.Pix...)
		}
		h.copied.IDs = append(h.copied.IDs, m.IDs...)
	}
}

// inkOf returns some pixels of a row outside which it is clear.
func inkOf(row []uint8, depth int) span {
	const step = 64
	var none [step]uint8
	from, to := 0, len(row)
	for from+step <= to && [step]uint8(row[from:]) == none {
		from += step
	}
	for from+step <= to && [step]uint8(row[to-step:]) == none {
		to -= step
	}
	if to-from < step && bytes.Equal(row[from:to], none[:to-from]) {
		return span{}
	}
	return span{from / depth, to / depth}
}

func (h *history) ink(y int) span { return h.now.ink(y) }

// rowID is equal for two rows on which the layer is, and -1 where it is clear.
func (h *history) rowID(y int) int32 {
	switch o := &h.now; {
	case o.ink(y).empty():
		return -1
	case o.Mask != nil || o.Through != nil:
		return int32(y)
	default:
		return o.Pixels.IDs[y-o.At.Y]
	}
}

// markChanges sets the blocks of row y in which the layer differs from the last
// frame, and reports whether there may be any.
func (h *history) markChanges(dirty []bool, y int) bool {
	if !h.moved && !h.repainted {
		return false
	}
	s := h.now.ink(y).union(h.before.ink(y)).intersect(span{0, len(dirty) * blockWidth})
	if s.empty() {
		return false
	}
	var now, before []uint8
	if !h.moved {
		if now, before = h.now.Pixels.Row(y-h.now.At.Y), h.copied.Row(y-h.now.At.Y); bytes.Equal(now, before) {
			return false
		}
	}
	for block := s.from / blockWidth; block*blockWidth < s.to; block++ {
		if !h.moved {
			own, depth := s.intersect(span{block * blockWidth, (block + 1) * blockWidth}), int(h.copied.Depth)
			if from, to := (own.from-h.now.At.X)*depth, (own.to-h.now.At.X)*depth; bytes.Equal(now[from:to], before[from:to]) || h.masked(own, y) {
				continue
			}
		}
		dirty[block] = true
	}
	return true
}

// masked reports whether the layer's mask hides all of a part of a block.
func (h *history) masked(s span, y int) bool {
	var none [blockWidth]uint8
	m := h.now.Mask
	return m != nil && bytes.Equal(m.Pix[m.PixOffset(s.from, y):][:s.to-s.from], none[:s.to-s.from])
}
