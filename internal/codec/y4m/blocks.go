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
	colors := newColorTable()
	for i, c := range s.Palette {
		p := colors.at(c.R, c.G, c.B)
		w.planes[0].levels[i] = p.luma()
		w.planes[1].levels[i], w.planes[2].levels[i] = (4 * p).chroma()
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
	le, pairs, at := binary.LittleEndian, p.pairs, 0
	for ; pairs != nil && len(row) >= 8; row, at = row[8:], at+8*p.side {
		in := le.Uint64(row)
		a, b, c, d := pairs[uint16(in)], pairs[uint16(in>>16)], pairs[uint16(in>>32)], pairs[in>>48]
		switch p.side {
		case 1:
			le.PutUint64(line[at:], a|b<<16|c<<32|d<<48)
		case 2:
			out := (*[16]byte)(line[at:])
			le.PutUint64(out[:], a|b<<32)
			le.PutUint64(out[8:], c|d<<32)
		default:
			out := (*[32]byte)(line[at:])
			le.PutUint64(out[:], a)
			le.PutUint64(out[8:], b)
			le.PutUint64(out[16:], c)
			le.PutUint64(out[24:], d)
		}
	}
	for _, index := range row {
		for i := 0; i < p.side; i += 8 {
			le.PutUint64(line[at+i:], uint64(p.levels[index])*everyByte)
		}
		at += p.side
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
