package gif

import (
	"bytes"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// A run is a stretch of one symbol in reading order, which may cross rows. Its
// low byte is the symbol, and the rest is the length.
type run uint32

const onePixel run = 1 << 8

func (r run) symbol() run { return r % onePixel }
func (r run) length() int { return int(r / onePixel) }

// join appends r to runs, or lengthens the last if that has the same symbol.
func join(runs []run, r run) []run {
	if n := len(runs) - 1; n >= 0 && runs[n].symbol() == r.symbol() {
		runs[n] += r - r.symbol()
		return runs
	}
	return append(runs, r)
}

// A spelling decides which unchanged pixels become keep. Each is the smallest
// for some frames.
type spelling int

const (
	// whole keeps none. It suits busy scenes, where keep is only one more
	// symbol to learn.
	whole spelling = iota
	// difference keeps all. It suits quiet scenes, and those with trails.
	difference
	// sparing leaves out short stretches that hide no edge, so that the space
	// between cells stays one run with those that have just died in it.
	sparing
	spellings
)

// A band is some whole rows as runs, in which neighbours differ in symbol.
type band struct {
	runs    []run
	repeats []repeat // in order
}

// A repeat says that runs[at:end] equal those that lie back places earlier.
type repeat struct {
	at, end, back int
}

// The limits of a band keep it in the processor's cache, and the length of its
// runs within their bits.
const (
	bandRuns   = 1 << 15
	bandPixels = 1<<24 - 1
)

// A scanner reads a rectangle of a picture a band at a time. It looks at the
// pixels of a repeated row only once a band.
type scanner struct {
	prev, cur *raster.Image // prev may be nil if the spelling is whole
	box       image.Rectangle

	band   band
	how    spelling     // of band
	entire bool         // band covers the box
	serial int          // counts bands
	known  []scannedRow // by ID in cur
	row    []run
	masks  rowMasks
}

// A scannedRow says where a row's runs are in the band. Its first and last
// runs are kept apart, since there they may have joined their neighbours.
type scannedRow struct {
	serial      int
	prevID      int32
	first, last run // last is 0 if the row is one run
	from, to    int // the runs between those two
}

func (s *scanner) reset(prev, cur *raster.Image, box image.Rectangle) {
	s.prev, s.cur, s.box, s.entire = prev, cur, box, false
	s.row = slices.Grow(s.row[:0], box.Dx())
	if missing := cur.Stored() - len(s.known); missing > 0 {
		s.known = append(s.known, make([]scannedRow, missing)...)
	}
}

// estimate returns about how many runs the box has, from a sample of its rows.
func (s *scanner) estimate(how spelling) int {
	const samples = 24
	height := s.box.Dy()
	n, runs := min(samples, height), 0
	for i := range n {
		// Steps of the golden ratio spread evenly, and fall in step with no grid.
		y := int(uint64(uint32(i+1)*0x9e3779b9) * uint64(height) >> 32)
		runs += len(s.scan(s.box.Min.Y+y, how))
	}
	return runs * height / n
}

// read returns the band that starts at row top, and the row after it. The band
// is valid until the next call.
func (s *scanner) read(top int, how spelling) (band, int) {
	if s.entire && s.how == how {
		return s.band, s.box.Max.Y
	}
	s.band = band{s.band.runs[:0], s.band.repeats[:0]}
	s.serial++
	y, end := top, min(s.box.Max.Y, top+bandPixels/s.box.Dx())
	for ; y < end && len(s.band.runs) < bandRuns; y++ {
		s.appendRow(y, how)
	}
	s.how, s.entire = how, y-top == s.box.Dy()
	return s.band, y
}

func (s *scanner) appendRow(y int, how spelling) {
	var prevID int32
	if how != whole {
		prevID = s.prev.IDs[y]
	}
	b, row := &s.band, &s.known[s.cur.IDs[y]]
	if row.serial == s.serial && row.prevID == prevID {
		b.runs = join(b.runs, row.first)
		if at := len(b.runs); row.to > row.from {
			b.runs = append(b.runs, b.runs[row.from:row.to]...)
			b.repeats = append(b.repeats, repeat{at, len(b.runs), at - row.from})
		}
	} else {
		runs := s.scan(y, how)
		*row = scannedRow{serial: s.serial, prevID: prevID, first: runs[0]}
		b.runs = join(b.runs, row.first)
		if last := len(runs) - 1; last > 0 {
			row.from, row.to, row.last = len(b.runs), len(b.runs)+last-1, runs[last]
			b.runs = append(b.runs, runs[1:last]...)
		}
	}
	if row.last != 0 {
		b.runs = append(b.runs, row.last)
	}
}

// scan returns the runs of row y, which are valid until the next call.
func (s *scanner) scan(y int, how spelling) []run {
	pixels := s.cur.Row(y)[s.box.Min.X:s.box.Max.X]
	var before []byte
	if how != whole {
		before = s.prev.Row(y)[s.box.Min.X:s.box.Max.X]
	}
	runs := s.masks.split(s.row[:len(pixels)], before, pixels)
	if how == sparing {
		return spare(runs, pixels)
	}
	return runs
}

// spare gives back its colour to each short run of keep that covers only one.
// Those at the ends of the row stay, to join the ones in the rows beside it.
func spare(runs []run, pixels []byte) []run {
	const short = 128
	out := runs[:0]
	for i, r := range runs {
		n := r.length()
		if r.symbol() == keep && n <= short && i > 0 && i < len(runs)-1 && bytes.Equal(pixels[:n-1], pixels[1:n]) {
			r += run(pixels[0]) - keep
		}
		out, pixels = join(out, r), pixels[n:]
	}
	return out
}
