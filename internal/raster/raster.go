// Package raster holds the picture that painters hand to codecs.
package raster

import (
	"cmp"
	"slices"

	"github.com/liferender/liferender/internal/base/spare"
)

// A Depth is the number of bytes in a pixel.
type Depth int

// The two kinds of pixel.
const (
	Indexed   Depth = 1 // an index into the clip's palette
	TrueColor Depth = 4 // R, G, B and A, not premultiplied
)

// An Image stores each distinct pixel row once. Enlarged cells repeat their
// rows, and the painter knows which; codecs work once per stored row and never
// have to find the repeats. Rows with the same ID are equal, but rows with
// different IDs may be equal too.
type Image struct {
	Width, Height int
	Depth         Depth
	// Pix holds the stored rows end to end, in the order of their IDs.
	Pix []byte
	// IDs has the ID of the stored row for each y.
	IDs []int32
	// Lazy says that the reader uses only Row and IDs, and goes from the top down. Rows
	// from Fill are then painted as they are read, so they never leave the cache.
	Lazy bool

	paint func(row []byte, y int) // not nil if the rows are yet to be painted
	held  [2]int32                // then the IDs of the even and the odd row in Pix

	firsts []int // for Map: by stored row, where it first comes, plus 1
}

// Reset empties m for a picture of the given shape, and keeps its memory.
// The painter then calls AddRow or RepeatRow once for each y, from the top.
func (m *Image) Reset(width, height int, depth Depth) {
	*m = Image{Width: width, Height: height, Depth: depth, Pix: m.Pix[:0], IDs: m.IDs[:0], Lazy: m.Lazy, firsts: m.firsts}
}

// Stride returns the number of bytes in a row.
func (m *Image) Stride() int { return m.Width * int(m.Depth) }

// Stored returns the number of stored rows, which every ID is below.
func (m *Image) Stored() int {
	if m.paint != nil {
		return m.Height
	}
	return len(m.Pix) / m.Stride()
}

// AddRow appends a row for the caller to fill; it holds stale bytes. The slice
// is valid until the next AddRow.
func (m *Image) AddRow() []byte {
	n := len(m.Pix)
	m.IDs = append(m.IDs, int32(m.Stored()))
	if n+m.Stride() > cap(m.Pix) {
		// Few, large steps leave less garbage than append's would.
		m.Pix = slices.Grow(m.Pix, max(min(3*n+16*m.Stride(), m.Height*m.Stride()-n), m.Stride()))
	}
	m.Pix = m.Pix[:n+m.Stride()]
	return m.Pix[n:]
}

// RepeatRow appends a row equal to the earlier row y.
func (m *Image) RepeatRow(y int) { m.IDs = append(m.IDs, m.IDs[y]) }

// Fill gives m, which is empty, all its rows. like returns the first row that is known to
// equal row y. If m is Lazy, paint must work for as long as m is read.
func (m *Image) Fill(like func(y int) int, paint func(row []byte, y int)) {
	repeats := 0
	for y := range m.Height {
		first := like(y)
		m.IDs, repeats = append(m.IDs, int32(first)), repeats+min(y-first, 1)
	}
	m.Pix, m.paint, m.held = slices.Grow(m.Pix, 2*m.Stride())[:2*m.Stride()], paint, [2]int32{-1, -1}
	if !m.Lazy || 3*repeats > m.Height { // each would be painted again
		m.Store()
	}
}

// Map fills m with a row for each of src, which it converts once however often that repeats.
func (m *Image) Map(src *Image, convert func(dst, src []byte)) {
	m.firsts = spare.Zeroed(m.firsts, src.Stored())
	m.Fill(func(y int) int {
		first := &m.firsts[src.IDs[y]]
		*first = cmp.Or(*first, y+1)
		return *first - 1
	}, func(row []byte, y int) { convert(row, src.Row(y)) })
}

// Pending reports whether the rows are painted only as they are read, and so are not in Pix.
func (m *Image) Pending() bool { return m.paint != nil }

// Store paints any rows that are pending.
func (m *Image) Store() {
	if !m.Pending() {
		return
	}
	likes, paint := m.IDs, m.paint
	m.Reset(m.Width, m.Height, m.Depth)
	for y, like := range likes {
		if int(like) == y {
			paint(m.AddRow(), y)
		} else {
			m.RepeatRow(int(like))
		}
	}
}

// Row returns the pixels of row y. If rows are pending, only the last even and the last odd one stay valid.
func (m *Image) Row(y int) []byte {
	stride := m.Stride()
	start := int(m.IDs[y]) * stride
	if m.Pending() {
		if start = y & 1 * stride; m.held[y&1] != m.IDs[y] {
			m.paint(m.Pix[start:start+stride], y)
			m.held[y&1] = m.IDs[y]
		}
	}
	return m.Pix[start : start+stride : start+stride]
}
