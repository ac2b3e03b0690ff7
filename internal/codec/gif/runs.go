package gif

import (
	"encoding/binary"
	"image"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// A run is a stretch of equal pixels in reading order; it may cross rows. From
// the lowest bit it holds their symbol, whether they are unchanged since the
// frame before, and their number.
type run uint32

const (
	unchanged run = 1 << 8
	onePixel  run = 1 << 9
)

func (r run) symbol() run { return r % unchanged }
func (r run) kind() run   { return r % onePixel }
func (r run) length() int { return int(r / onePixel) }

// A band is the rows that are read at once. Its limits keep the runs in the
// processor's cache, and their lengths within a run's bits.
const (
	bandRuns   = 1 << 15
	bandPixels = 1<<23 - 1
)

// A scanner reads a rectangle of a picture as runs, a band at a time. It looks
// at the pixels of a repeated row only once a band.
type scanner struct {
	prev, cur *raster.Image   // without prev, no run is marked unchanged
	rest      image.Rectangle // the rows still to read
	runs      []run           // neighbours differ in kind
	rows      []scannedRow    // by ID in cur
	band      int
	masks     rowMasks
}

// A scannedRow says where a row's runs are in the band. Its first and last
// runs are kept apart, since there they may have merged with their neighbours.
type scannedRow struct {
	band        int
	prevID      int32
	first, last run // last is 0 if the row is one run
	from, to    int // the runs between those two
}

func (s *scanner) reset(prev, cur *raster.Image, box image.Rectangle) {
	s.prev, s.cur, s.rest = prev, cur, box
	if missing := cur.Stored() - len(s.rows); missing > 0 {
		s.rows = append(s.rows, make([]scannedRow, missing)...)
	}
}

// next returns the runs of the next band, or none after the last.
func (s *scanner) next() []run {
	s.runs = s.runs[:0]
	s.band++
	end := min(s.rest.Max.Y, s.rest.Min.Y+bandPixels/s.rest.Dx())
	for ; s.rest.Min.Y < end && len(s.runs) < bandRuns; s.rest.Min.Y++ {
		s.appendRow(s.rest.Min.Y)
	}
	return s.runs
}

func (s *scanner) appendRow(y int) {
	var prevID int32
	if s.prev != nil {
		prevID = s.prev.IDs[y]
	}
	row := &s.rows[s.cur.IDs[y]]
	if row.band != s.band || row.prevID != prevID {
		*row = s.scanRow(y)
		row.band, row.prevID = s.band, prevID
	} else {
		s.join(row.first)
		s.runs = append(s.runs, s.runs[row.from:row.to]...)
	}
	if row.last != 0 {
		s.runs = append(s.runs, row.last)
	}
}

// join appends r, or lengthens the latest run if that is of the same kind.
func (s *scanner) join(r run) {
	if n := len(s.runs) - 1; n >= 0 && s.runs[n].kind() == r.kind() {
		s.runs[n] += r - r.kind()
		return
	}
	s.runs = append(s.runs, r)
}

// scanRow appends all but the last of the runs of row y, or its only run.
func (s *scanner) scanRow(y int) scannedRow {
	pixels := s.cur.Row(y)[s.rest.Min.X:s.rest.Max.X]
	var before []byte
	if s.prev != nil {
		before = s.prev.Row(y)[s.rest.Min.X:s.rest.Max.X]
	}
	s.masks.compute(before, pixels)

	// The runs are found one place on, which leaves room to join the first.
	n := len(s.runs)
	s.runs = slices.Grow(s.runs, 1+len(pixels))
	found := s.masks.split(s.runs[n:n+len(pixels)], pixels)
	row := scannedRow{first: found[0]}
	s.join(row.first)
	if last := len(found) - 1; last > 0 {
		row.last, row.from = found[last], len(s.runs)
		s.runs = append(s.runs, found[1:last]...)
		row.to = len(s.runs)
	}
	return row
}

// rowMasks describes a row with a bit for each pixel.
type rowMasks struct {
	ends    []uint64 // the next pixel has another colour
	changed []uint64 // the frame before had another colour
}

// compute describes pixels. If before is nil, all of them count as changed.
func (m *rowMasks) compute(before, pixels []byte) {
	words := (len(pixels) + 63) / 64
	m.ends = slices.Grow(m.ends[:0], words)[:words]
	m.changed = slices.Grow(m.changed[:0], words+1)[:words+1]
	differences(m.ends, pixels[1:], pixels)
	if before != nil {
		differences(m.changed, pixels, before)
		return
	}
	for i := range m.changed {
		m.changed[i] = ^uint64(0)
	}
}

// split writes the runs of the row into dst, which is as long as the row.
func (m *rowMasks) split(dst []run, pixels []byte) []run {
	m.ends[len(m.ends)-1] |= 1 << ((len(pixels) - 1) % 64)
	n, last := 0, -1
	for i, ends := range m.ends {
		changed := m.changed[i]
		ends |= changed ^ (changed>>1 | m.changed[i+1]<<63)
		for ; ends != 0; ends &= ends - 1 {
			bit := bits.TrailingZeros64(ends)
			x := 64*i + bit
			dst[n] = run(x-last)*onePixel | run(^changed>>bit&1)*unchanged | run(pixels[x])
			n, last = n+1, x
		}
	}
	return dst[:n]
}

// differences sets bit i of mask if a[i] differs from b[i], and clears the rest.
func differences(mask []uint64, a, b []byte) {
	whole := len(a) / 64
	for i := range whole {
		mask[i] = differences64((*[64]byte)(a[64*i:]), (*[64]byte)(b[64*i:]))
	}
	clear(mask[whole:])
	if tail := len(a) % 64; tail > 0 {
		var p, q [64]byte
		copy(p[:], a[64*whole:])
		copy(q[:tail], b[64*whole:])
		mask[whole] = differences64(&p, &q)
	}
}

func differences64(a, b *[64]byte) uint64 {
	eight := func(i int) uint64 {
		const low, gather = 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
		d := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:])
		// Set the top bit of each byte that is not zero, and collect those bits.
		return (d&low + low | d) &^ low * gather >> 56 << i
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}
