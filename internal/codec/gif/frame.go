package gif

import (
	"encoding/binary"
	"image"
	"iter"
	"math/bits"
	"slices"
)

// keep is the symbol of a pixel that stays as the frame before left it. Every
// other symbol is an index into the stream's palette.
const keep = 255

// A token stands for an LZW code whatever the palette's layout: the clear
// code, one symbol, or the nth string added since the last clear code.
type token uint16

const (
	clearToken   token = 0
	firstLiteral token = 1
	firstString        = firstLiteral + 256
)

// A symbolSet has one bit for each symbol.
type symbolSet [32]byte

func (s *symbolSet) has(symbol int) bool { return s[symbol/8]>>(symbol%8)&1 != 0 }

// colors yields the members other than keep.
func (s *symbolSet) colors() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, b := range s {
			for ; b != 0; b &= b - 1 {
				if symbol := 8*i + bits.TrailingZeros8(b); symbol == keep || !yield(symbol) {
					return
				}
			}
		}
	}
}

// A frame is what a Compressor hands to the Writer: a rectangle as GIF stores
// it, the set of symbols in use, and the tokens as little-endian uint16s. It is
// empty if the picture has not changed.
type frame []byte

const (
	boxSize    = 8
	headerSize = boxSize + len(symbolSet{})
	tokenSize  = 2
)

func (f frame) box() []byte         { return f[:boxSize] }
func (f frame) symbols() *symbolSet { return (*symbolSet)(f[boxSize:]) }
func (f frame) tokens() []byte      { return f[headerSize:] }

// newFrame builds a frame in dst.
func newFrame(dst []byte, box image.Rectangle, tokens []token) frame {
	size := headerSize + tokenSize*len(tokens)
	f := frame(slices.Grow(dst[:0], size)[:size])
	for i, v := range [...]int{box.Min.X, box.Min.Y, box.Dx(), box.Dy()} {
		binary.LittleEndian.PutUint16(f.box()[2*i:], uint16(v))
	}
	// Every symbol first appears as a literal. Noting all tokens needs no branch.
	var seen [tokenLimit]byte
	out := f.tokens()
	for ; len(tokens) >= 4 && len(out) >= 4*tokenSize; tokens, out = tokens[4:], out[4*tokenSize:] {
		a, b, c, d := tokens[0], tokens[1], tokens[2], tokens[3]
		binary.LittleEndian.PutUint64(out, uint64(a)|uint64(b)<<16|uint64(c)<<32|uint64(d)<<48)
		seen[a%tokenLimit], seen[b%tokenLimit], seen[c%tokenLimit], seen[d%tokenLimit] = 1, 1, 1, 1
	}
	for i, t := range tokens {
		binary.LittleEndian.PutUint16(out[tokenSize*i:], uint16(t))
		seen[t%tokenLimit] = 1
	}
	var symbols symbolSet
	for symbol, bit := range seen[firstLiteral:firstString] {
		symbols[symbol/8] |= bit << (symbol % 8)
	}
	*f.symbols() = symbols
	return f
}
