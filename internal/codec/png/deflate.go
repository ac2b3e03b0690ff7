package png

import (
	"bytes"

	"github.com/klauspost/compress/zlib"

	"github.com/liferender/liferender/internal/raster"
)

// libraryLevel is the first that does well on enlarged cells.
const libraryLevel = 7

// A deflater turns pictures into the zlib streams that PNG stores.
type deflater struct {
	rows    rowDeflater
	general libraryDeflater
}

// deflate appends the stream of m.
func (d *deflater) deflate(dst []byte, m *raster.Image) []byte {
	if m.Depth == raster.Indexed && 2*m.Runs() <= len(m.Pix) {
		return d.rows.deflate(dst, m)
	}
	return d.general.deflate(dst, m) // true colour, or noise with no runs to use
}

// A libraryDeflater compresses pictures of any kind with klauspost/compress.
type libraryDeflater struct {
	keepAlpha bool // write TrueColor as RGBA rather than RGB
	// smooth gives every row as its difference from the one above. That suits
	// gradients as well as any filter does, and spoils flat cells.
	smooth      bool
	zlib        *zlib.Writer
	out         appender
	line, above []byte // a row after its filter type
}

// deflate appends the filtered rows of m as a zlib stream. The level is valid
// and the destination is memory, so none of the calls can fail.
func (d *libraryDeflater) deflate(dst []byte, m *raster.Image) []byte {
	if d.zlib == nil {
		d.zlib, _ = zlib.NewWriterLevel(nil, libraryLevel)
	}
	d.out = dst
	d.zlib.Reset(&d.out)
	for y := range m.Height {
		switch {
		case y > 0 && repeatsAbove(m, y):
			clear(d.line)
			d.line[0] = filterUp
		case y > 0 && d.smooth:
			d.above, d.line = d.appendRow(d.above[:0], m.Row(y-1), m.Depth), d.appendRow(append(d.line[:0], filterUp), m.Row(y), m.Depth)
			for i, above := range d.above {
				d.line[1+i] -= above
			}
		default:
			d.line = d.appendRow(append(d.line[:0], filterNone), m.Row(y), m.Depth)
		}
		_, _ = d.zlib.Write(d.line)
	}
	_ = d.zlib.Close()
	return d.out
}

func (d *libraryDeflater) appendRow(dst, row []byte, depth raster.Depth) []byte {
	if depth == raster.Indexed || d.keepAlpha {
		return append(dst, row...)
	}
	for ; len(row) >= 4; row = row[4:] {
		dst = append(dst, row[0], row[1], row[2])
	}
	return dst
}

func repeatsAbove(m *raster.Image, y int) bool {
	return m.IDs[y] == m.IDs[y-1] || bytes.Equal(m.Row(y), m.Row(y-1))
}

// An appender is a slice that can be written to.
type appender []byte

func (a *appender) Write(p []byte) (int, error) {
	*a = append(*a, p...)
	return len(p), nil
}
