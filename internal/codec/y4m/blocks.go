package y4m

import (
	"bufio"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A reduced picture (see codec.Stream.Block) travels as it is, and is enlarged
// a row at a time as it is written. Its samples then never leave the processor's
// nearest cache, which matters more here than sharing the work among cores.
type blockCompressor struct{}

func (blockCompressor) Compress(dst []byte, _, cur *raster.Image) []byte {
	dst = dst[:0]
	for y := range cur.Height {
		dst = append(dst, cur.Row(y)...)
	}
	return dst
}

// A plane turns a row of indices into a row of Y, Cb or Cr.
type plane struct {
	side      int // samples along a block
	levels    [256]byte
	stretcher raster.Stretcher
}

type blockWriter struct {
	out           *bufio.Writer
	blocks        int // in a row
	planes        [3]plane
	colors        int
	samples, line []byte // a row, before and after it is enlarged
}

func newBlockWriter(out *bufio.Writer, s codec.Stream) *blockWriter {
	w := &blockWriter{out: out, blocks: s.Width / s.Block, colors: len(s.Palette), samples: make([]byte, s.Width), line: make([]byte, s.Width+raster.StretchSpare)}
	w.planes[0].side, w.planes[1].side, w.planes[2].side = s.Block, s.Block/2, s.Block/2
	for i, c := range s.Palette {
		w.planes[0].levels[i] = luma(c.R, c.G, c.B)
		w.planes[1].levels[i], w.planes[2].levels[i] = (4 * chromaOf(int(c.R), int(c.G), int(c.B), 1)).mean()
	}
	for i := range w.planes {
		w.planes[i].stretcher = raster.NewStretcher(w.planes[i].side)
	}
	return w
}

func (w *blockWriter) WriteFrame(data []byte, ticks int) error {
	for range ticks {
		// The buffer keeps its first error, so the last write tells of any.
		_, err := w.out.WriteString(frameHeader)
		for i := range w.planes {
			p := &w.planes[i]
			for rest := data; len(rest) > 0; rest = rest[w.blocks:] {
				raster.Translate(w.samples, rest[:w.blocks], &p.levels, w.colors)
				p.stretcher.Stretch(w.line, w.samples[:w.blocks])
				for range p.side {
					_, err = w.out.Write(w.line[:w.blocks*p.side])
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *blockWriter) Close() error { return w.out.Flush() }
