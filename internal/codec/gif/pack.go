package gif

import (
	"encoding/binary"
	"slices"
)

// A packer turns tokens into GIF's image data.
type packer struct {
	codes        [tokenLimit]uint16 // by token
	literalWidth int
	bits         []byte
}

// appendImage appends f's literal width and its codes, cut into blocks.
func (p *packer) appendImage(dst []byte, f frame, l *layout) []byte {
	p.assign(f.symbols(), l)
	dst = append(dst, byte(p.literalWidth))
	const maxBlock = 255
	for block := range slices.Chunk(p.pack(f.tokens()), maxBlock) {
		dst = append(append(dst, byte(len(block))), block...)
	}
	return append(dst, 0)
}

// assign gives a code to each token of a frame with the given symbols.
func (p *packer) assign(symbols *symbolSet, l *layout) {
	seeThrough, top := l.fit(symbols)
	for c := range symbols.colors() {
		p.codes[firstLiteral+token(c)] = uint16(l.slots[c])
	}
	p.codes[firstLiteral+keep] = uint16(seeThrough)
	if width := literalWidth(top); width != p.literalWidth {
		p.literalWidth, p.codes[clearToken] = width, 1<<width
		for n := range capacity(width) {
			p.codes[firstString+token(n)] = uint16(1<<width + 2 + n)
		}
	}
}

// pack returns the bits of a clear code, the tokens and the end code.
func (p *packer) pack(tokens []byte) []byte {
	const slack = 16 // for the first and last codes, and stores of eight bytes
	p.bits = slices.Grow(p.bits[:0], len(tokens)+slack)[:len(tokens)+slack]

	clearCode, narrowest := 1<<p.literalWidth, uint(p.literalWidth+1)
	width, highest := narrowest, clearCode+1 // the highest code that may come next
	w := bitWriter{}.put(p.bits, uint64(clearCode), width)
	for len(tokens) > 0 {
		t := token(binary.LittleEndian.Uint16(tokens))
		w, tokens = w.put(p.bits, p.code(t), width), tokens[tokenSize:]
		switch highest++; {
		case t == clearToken:
			width, highest = narrowest, clearCode+1
		case width == maxCodeWidth:
			w, tokens = p.packWidest(w, tokens)
		case highest == 1<<width:
			width++
		}
	}
	w = w.put(p.bits, uint64(clearCode+1), width)
	return p.bits[:w.size+(w.count+7)/8]
}

// packWidest packs the codes of full width, which are most of a large frame,
// four at a time. It stops short of a clear code, and returns the tokens left.
func (p *packer) packWidest(w bitWriter, tokens []byte) (bitWriter, []byte) {
	const width = maxCodeWidth
	for out := p.bits; len(tokens) >= 4*tokenSize; tokens = tokens[4*tokenSize:] {
		four := binary.LittleEndian.Uint64(tokens)
		a, b, c, d := token(four), token(four>>16), token(four>>32), token(four>>48)
		if a == clearToken || b == clearToken || c == clearToken || d == clearToken {
			break
		}
		w = w.put(out, p.code(a)|p.code(b)<<width|p.code(c)<<(2*width)|p.code(d)<<(3*width), 4*width)
	}
	return w, tokens
}

func (p *packer) code(t token) uint64 { return uint64(p.codes[t%tokenLimit]) }

// A bitWriter is a place in a stream of bits, lowest first. It is passed by
// value so that it stays in registers.
type bitWriter struct {
	size, count uint   // whole bytes written, and bits beyond them
	pending     uint64 // those bits
}

// put writes up to 56 bits to out, which must have eight bytes to spare.
func (w bitWriter) put(out []byte, bits uint64, n uint) bitWriter {
	bits, n = w.pending|bits<<(w.count%8), w.count+n
	binary.LittleEndian.PutUint64(out[w.size:w.size+8], bits)
	return bitWriter{w.size + n/8, n % 8, bits >> (n &^ 7 % 64)}
}

// codeBits returns the size of the n codes that follow a clear code.
func codeBits(n, literalWidth int) int {
	total := n * (literalWidth + 1)
	for width := literalWidth + 1; width < maxCodeWidth; width++ {
		total += max(n-(1<<width-1<<literalWidth-1), 0)
	}
	return total
}
