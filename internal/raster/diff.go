package raster

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
)

// Changed returns the smallest rectangle that holds every pixel in which two
// images of the same shape differ. It is empty if they are equal.
func Changed(prev, cur *Image) image.Rectangle {
	b := newBounds(cur)
	for y, id := range cur.IDs {
		if !b.recall(y, id, prev.IDs[y]) {
			b.record(y, id, prev.IDs[y], b.widen(0, prev.Row(y), cur.Row(y)))
		}
	}
	return b.rectangle(cur.Depth)
}

// Visible returns the smallest rectangle that holds every pixel that is not
// index 0, or not all zeros in TrueColor. It is empty if there is none.
func Visible(m *Image) image.Rectangle {
	b := newBounds(m)
	for y, id := range m.IDs {
		if b.recall(y, id, 0) {
			continue
		}
		row, differs := m.Row(y), false
		for x := 0; x < len(row); x += len(zeros) {
			part := row[x:min(x+len(zeros), len(row))]
			differs = b.widen(x, zeros[:len(part)], part) || differs
		}
		b.record(y, id, 0, differs)
	}
	return b.rectangle(m.Depth)
}

var zeros [4096]byte

// bounds grows a rectangle row by row from the top; x counts bytes. It
// remembers the verdict on recent pairs of stored rows, so that a repeated
// pair costs nothing.
type bounds struct {
	box    image.Rectangle
	recent [64]verdict // indexed by the first ID of the pair
}

type verdict struct {
	id, other      int32
	known, differs bool
}

func newBounds(m *Image) bounds {
	return bounds{box: image.Rectangle{Min: image.Pt(m.Stride(), m.Height)}}
}

// recall accounts for row y and returns true if its pair has been compared.
func (b *bounds) recall(y int, id, other int32) bool {
	v := b.recent[int(id)%len(b.recent)]
	if !v.known || v.id != id || v.other != other {
		return false
	}
	b.record(y, id, other, v.differs)
	return true
}

func (b *bounds) record(y int, id, other int32, differs bool) {
	b.recent[int(id)%len(b.recent)] = verdict{id, other, true, differs}
	if differs {
		b.box.Min.Y, b.box.Max.Y = min(b.box.Min.Y, y), y+1
	}
}

// widen takes in the bytes in which p and q differ, and reports whether there
// are any. Both start at column x.
func (b *bounds) widen(x int, p, q []byte) bool {
	if bytes.Equal(p, q) {
		return false
	}
	if n := min(b.box.Min.X-x, len(p)); n > 0 {
		if same := CommonPrefix(p[:n], q); same < n {
			b.box.Min.X = x + same
		}
	}
	if n := max(b.box.Max.X-x, 0); n < len(p) {
		if same := commonSuffix(p[n:], q[n:]); n+same < len(p) {
			b.box.Max.X = x + len(p) - same
		}
	}
	return true
}

func (b *bounds) rectangle(depth Depth) image.Rectangle {
	if b.box.Empty() {
		return image.Rectangle{}
	}
	d := int(depth)
	return image.Rect(b.box.Min.X/d, b.box.Min.Y, (b.box.Max.X+d-1)/d, b.box.Max.Y)
}

// CommonPrefix returns the number of leading bytes of p that q shares. q must
// be at least as long as p.
func CommonPrefix(p, q []byte) int {
	q = q[:len(p)]
	n := 0
	for ; n+8 <= len(p); n += 8 {
		if d := binary.LittleEndian.Uint64(p[n:]) ^ binary.LittleEndian.Uint64(q[n:]); d != 0 {
			return n + bits.TrailingZeros64(d)/8
		}
	}
	for n < len(p) && p[n] == q[n] {
		n++
	}
	return n
}

// commonSuffix returns the number of trailing bytes shared by two slices of
// the same length.
func commonSuffix(p, q []byte) int {
	end := len(p)
	for ; end >= 8; end -= 8 {
		if d := binary.LittleEndian.Uint64(p[end-8:]) ^ binary.LittleEndian.Uint64(q[end-8:]); d != 0 {
			return len(p) - end + bits.LeadingZeros64(d)/8
		}
	}
	for end > 0 && p[end-1] == q[end-1] {
		end--
	}
	return len(p) - end
}
