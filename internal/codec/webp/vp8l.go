package webp

import (
	"image/color"

	"github.com/liferender/liferender/internal/codec/huffman"
	"github.com/liferender/liferender/internal/raster"
)

const (
	greenSymbols    = 256 + 24 // literals, then the lengths of copies
	distanceSymbols = 40
	maxCopy         = 4096
)

// A token is a literal byte, or a copy: its distance code times maxCopy, plus
// its length less one. Distance codes start at 1, so the two kinds never meet.
type token uint32

func (t token) isLiteral() bool { return t < maxCopy }

// fold joins the literals in tokens, in place, so that noise needs little memory.
// A literal then stands for as many of the picture's own pixels as a copy would.
func fold(tokens []token) []token {
	folded := tokens[:0]
	for _, t := range tokens {
		switch last := len(folded) - 1; {
		case !t.isLiteral():
			folded = append(folded, t)
		case last >= 0 && folded[last] < maxCopy-1:
			folded[last]++
		default:
			folded = append(folded, 0)
		}
	}
	return folded
}

// A histogram counts the symbols of tokens.
type histogram struct {
	green    [greenSymbols]uint32
	distance [distanceSymbols]uint32
}

func (h *histogram) count(tokens []token) {
	for _, t := range tokens {
		if t.isLiteral() {
			h.green[t]++
			continue
		}
		length, _, _ := huffman.Split(uint32(t % maxCopy))
		distance, _, _ := huffman.Split(uint32(t/maxCopy - 1))
		h.green[256+length]++
		h.distance[distance]++
	}
}

// An encoder writes pictures as VP8L, the lossless bitstream.
type encoder struct {
	colors  [256]color.NRGBA // the stream's palette, then transparent
	palette palette
	indices raster.Image
	parser  parser
	codes   codeWriter
	trial   []byte
}

// encode appends the bitstream of m, whose pixels it may change.
func (e *encoder) encode(dst []byte, m *raster.Image) []byte {
	e.palette.collect(m, &e.colors)
	start, size := len(dst), len(e.palette.entries)
	dst = e.encodeWith(dst, m, size)
	// A small palette bundles pixels into bytes. Where cells straddle bytes,
	// that makes more runs rather than fewer, and a padded palette may do better.
	if size < unbundledSize && 7*e.indices.Runs() > 8*m.Runs() {
		if e.trial = e.encodeWith(e.trial[:0], m, unbundledSize); len(e.trial) < len(dst)-start {
			dst = append(dst[:start], e.trial...)
		}
	}
	return dst
}

func (e *encoder) encodeWith(dst []byte, m *raster.Image, paletteSize int) []byte {
	const signature = 0x2f
	w := huffman.Append(append(dst, signature))
	w.Bits(uint64(m.Width-1), 14)
	w.Bits(uint64(m.Height-1), 14)
	w.Bits(flag(e.palette.alpha), 1)
	w.Bits(0, 3) // version
	e.palette.write(&w, &e.codes, paletteSize)
	w.Bits(0, 3) // no more transforms, no colour cache, one set of codes
	m = e.palette.apply(&e.indices, m, bundling(paletteSize))
	e.parser.parse(m)
	e.writeTokens(&w, m)
	return w.Finish()
}

func (e *encoder) writeTokens(w *huffman.Writer, m *raster.Image) {
	var (
		counts   = &e.parser.counts
		green    [greenSymbols]huffman.Word
		distance [distanceSymbols]huffman.Word
	)
	e.codes.write(w, green[:], counts.green[:])
	for range 3 {
		writeSimpleCode(w, 0, 0) // indices have no red, blue or alpha
	}
	e.codes.write(w, distance[:], counts.distance[:])
	x, y := 0, 0
	for _, t := range e.parser.tokens {
		n := int(t%maxCopy) + 1
		if !t.isLiteral() {
			writeNumber(w, green[256:], uint32(n-1))
			writeNumber(w, distance[:], uint32(t/maxCopy-1))
			x += n
			continue
		}
		for n > 0 {
			x, y = x%m.Width, y+x/m.Width
			part := m.Row(y)[x:min(x+n, m.Width)]
			for _, index := range part {
				w.Word(green[index])
			}
			x, n = x+len(part), n-len(part)
		}
	}
}

func writeNumber(w *huffman.Writer, code []huffman.Word, n uint32) {
	symbol, extra, extraBits := huffman.Split(n)
	w.Word(code[symbol])
	w.Bits(uint64(extra), extraBits)
}
