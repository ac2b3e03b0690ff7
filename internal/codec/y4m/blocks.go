package y4m

import (
	"bufio"
	"encoding/binary"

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
	side   int // samples along a block
	levels [256]byte
	// pairs has the samples of two neighbouring indices, for sides 1, 2 and 4.
	pairs *[1 << 16]uint64
}

type blockWriter struct {
	out    *bufio.Writer
	blocks int // in a row
	planes [3]plane
	line   []byte
}

func newBlockWriter(out *bufio.Writer, s codec.Stream) *blockWriter {
	w := &blockWriter{out: out, blocks: s.Width / s.Block, line: make([]byte, s.Width+8)}
	w.planes[0].side, w.planes[1].side, w.planes[2].side = s.Block, s.Block/2, s.Block/2
	for i, c := range s.Palette {
		w.planes[0].levels[i] = luma(c.R, c.G, c.B)
		w.planes[1].levels[i], w.planes[2].levels[i] = (4 * chromaOf(int(c.R), int(c.G), int(c.B), 1)).mean()
	}
	for i := range w.planes {
		w.planes[i].makePairs(len(s.Palette))
	}
	return w
}

const everyByte = 0x0101010101010101

func (p *plane) makePairs(colors int) {
	if p.side > 4 || p.side == 3 {
		return
	}
	p.pairs = new([1 << 16]uint64)
	run := uint64(everyByte) >> (64 - 8*p.side)
	for right := range colors {
		for left := range colors {
			p.pairs[left|right<<8] = uint64(p.levels[left])*run | uint64(p.levels[right])*run<<(8*p.side)
		}
	}
}

// enlarge fills line, which has 8 bytes to spare for stores that run over.
func (p *plane) enlarge(line, row []byte) {
	done := 0
	if p.pairs != nil {
		done = len(row) &^ 7
		enlargeEights(line, row[:done], p.pairs, p.side)
	}
	for x := done; x < len(row); x++ {
		for i := 0; i < p.side; i += 8 {
			binary.LittleEndian.PutUint64(line[x*p.side+i:], uint64(p.levels[row[x]])*everyByte)
		}
	}
}

// enlargeEights takes eight indices a step. Each side has a loop of its own, so
// that every offset in it is a constant.
func enlargeEights(line, row []byte, pairs *[1 << 16]uint64, side int) {
	le := binary.LittleEndian
	switch side {
	case 1:
		for x := 0; x <= len(row)-8; x += 8 {
			in := (*[8]byte)(row[x : x+8])
			le.PutUint64(line[x:x+8], pairs[le.Uint16(in[0:])]|pairs[le.Uint16(in[2:])]<<16|pairs[le.Uint16(in[4:])]<<32|pairs[le.Uint16(in[6:])]<<48)
		}
	case 2:
		for x := 0; x <= len(row)-8; x += 8 {
			in, out := (*[8]byte)(row[x:x+8]), (*[16]byte)(line[2*x:2*x+16])
			le.PutUint64(out[0:], pairs[le.Uint16(in[0:])]|pairs[le.Uint16(in[2:])]<<32)
			le.PutUint64(out[8:], pairs[le.Uint16(in[4:])]|pairs[le.Uint16(in[6:])]<<32)
		}
	case 4:
		for x := 0; x <= len(row)-8; x += 8 {
			in, out := (*[8]byte)(row[x:x+8]), (*[32]byte)(line[4*x:4*x+32])
			le.PutUint64(out[0:], pairs[le.Uint16(in[0:])])
			le.PutUint64(out[8:], pairs[le.Uint16(in[2:])])
			le.PutUint64(out[16:], pairs[le.Uint16(in[4:])])
			le.PutUint64(out[24:], pairs[le.Uint16(in[6:])])
		}
	}
}

func (w *blockWriter) WriteFrame(data []byte, ticks int) error {
	for range ticks {
		// The buffer keeps its first error, so the last write tells of any.
		_, err := w.out.WriteString(frameHeader)
		for i := range w.planes {
			p := &w.planes[i]
			for rest := data; len(rest) > 0; rest = rest[w.blocks:] {
				p.enlarge(w.line, rest[:w.blocks])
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
