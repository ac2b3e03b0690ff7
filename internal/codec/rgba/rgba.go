// Package rgba writes raw video with no header: four bytes a pixel, red first,
// not premultiplied.
//
// A compressed frame is the ID of each row, as a uint32, and then the stored
// rows. Only the Writer repeats them, so frames that wait their turn are small.
package rgba

import (
	"bufio"
	"encoding/binary"
	"io"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

const (
	idSize    = 4
	pixelSize = 4
	// bufferSize makes system calls rare, yet stays in the processor's cache.
	bufferSize = 256 << 10
)

type compressor struct {
	palette [256]uint32
}

// NewCompressor returns a Compressor for frames of either depth.
func NewCompressor(s codec.Stream) codec.Compressor {
	c := new(compressor)
	for i, p := range s.Palette {
		c.palette[i] = raster.Pack(p)
	}
	return c
}

func (c *compressor) Compress(dst []byte, _, cur *raster.Image) []byte {
	cur.Store()
	start, size := idSize*cur.Height, pixelSize*cur.Width*cur.Stored()
	dst = slices.Grow(dst[:0], start+size)
	for _, id := range cur.IDs {
		dst = binary.LittleEndian.AppendUint32(dst, uint32(id))
	}
	if cur.Depth == raster.TrueColor {
		return append(dst, cur.Pix...)
	}
	raster.Expand(dst[start:start+size], cur.Pix, &c.palette)
	return dst[:start+size]
}

type writer struct {
	out           *bufio.Writer
	width, height int
}

// NewWriter returns a Writer that repeats each frame once for every tick.
func NewWriter(w io.Writer, s codec.Stream) codec.Writer {
	return &writer{bufio.NewWriterSize(w, bufferSize), s.Width, s.Height}
}

func (w *writer) WriteFrame(data []byte, ticks int) error {
	rows, stride := data[idSize*w.height:], pixelSize*w.width
	for range ticks {
		for y := range w.height {
			id := int(binary.LittleEndian.Uint32(data[idSize*y:]))
			if _, err := w.out.Write(rows[id*stride:][:stride]); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *writer) Close() error { return w.out.Flush() }
