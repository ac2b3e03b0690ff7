package webp

import (
	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/raster"
)

// A run is a number of equal pixels times 256, plus their value.
type run uint32

func (r run) length() int32 { return int32(r >> 8) }
func (r run) value() byte   { return byte(r) }

// A band ends at the first row that takes it past either limit. The first
// bounds the memory of the search, and the second the length of a run.
const (
	bandRuns   = 1 << 17
	bandPixels = 1 << 23
)

// A band is some rows of a picture as one sequence of runs. Runs go on across
// the ends of rows, as copies do. Neighbouring runs differ in value.
type band struct {
	width  int32
	runs   []run
	starts []int32 // where each run starts, and then where the last ends
	// twins has, for each row, how far above the nearest row with the same ID
	// is, or 0.
	twins  []int32
	latest []int32 // for each stored row, its latest y in the band plus 1
}

// load fills b with the rows of m from top on, and returns the next row.
func (b *band) load(m *raster.Image, top int) (bottom int) {
	b.width, b.runs, b.twins = int32(m.Width), b.runs[:0], b.twins[:0]
	b.latest = spare.Zeroed(b.latest, m.Stored())
	for bottom = top; bottom < m.Height && len(b.runs) < bandRuns && (bottom-top)*m.Width < bandPixels; bottom++ {
		b.addRow(m.Row(bottom))
		latest, twin := &b.latest[m.IDs[bottom]], int32(0)
		if *latest > 0 {
			twin = int32(len(b.twins)) + 1 - *latest
		}
		b.twins = append(b.twins, twin)
		*latest = int32(len(b.twins))
	}
	b.starts = append(b.starts[:0], 0)
	for i, r := range b.runs {
		b.starts = append(b.starts, b.starts[i]+r.length())
	}
	return bottom
}

func (b *band) addRow(row []byte) {
	if last := len(b.runs) - 1; last >= 0 {
		n := raster.RunLength(row, b.runs[last].value())
		b.runs[last] += run(n << 8)
		row = row[n:]
	}
	for len(row) > 0 {
		n := raster.RunLength(row, row[0])
		b.runs = append(b.runs, run(n<<8)|run(row[0]))
		row = row[n:]
	}
}
