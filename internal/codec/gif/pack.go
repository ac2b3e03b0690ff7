package gif

import (
	"encoding/binary"
	"slices"
)

// A packer turns tokens into GIF's image data.
type packer struct {
	// shift[min(t, firstString)] is the code of token t, less t.
	shift [firstString + 1]uint16
	bits  []byte
}

// appendImage appends f's literal width and its codes, cut into blocks.
func (p *packer) appendImage(dst []byte, f frame, l *layout) []byte {
	seeThrough, top := l.fit(f.symbols())
	width := literalWidth(top)
	assign := func(t token, code int) { p.shift[t] = uint16(code) - uint16(t) }
	for c := range f.symbols().colors() {
		assign(firstLiteral+token(c), l.slots[c])
	}
	assign(firstLiteral+keep, seeThrough)
	assign(clearToken, 1<<width)
	assign(firstString, 1<<width+2)

	dst = append(dst, byte(width))
	const maxBlock = 255
	for block := range slices.Chunk(p.pack(f.tokens(), width), maxBlock) {
		dst = append(append(dst, byte(len(block))), block...)
	}
	return append(dst, 0)
}

// pack returns the bits of a clear code, the tokens and the end code.
func (p *packer) pack(tokens []byte, literalWidth int) []byte {
	const slack = 16 // for the first and last codes, and stores of eight bytes
	p.bits = slices.Grow(p.bits[:0], len(tokens)+slack)
	out := p.bits[:len(tokens)+slack]

	clearCode := 1 << literalWidth
	var (
		width   = uint(literalWidth + 1)
		highest = clearCode + 1 // the highest code that a decoder expects next
		pending = uint64(clearCode)
		count   = width // of pending bits
		size    uint
	)
	for ; len(tokens) >= tokenSize; tokens = tokens[tokenSize:] {
		t := token(binary.LittleEndian.Uint16(tokens))
		pending |= uint64(uint16(t)+p.shift[min(t, firstString)]) << (count % 64)
		count += width
		binary.LittleEndian.PutUint64(out[size:size+8], pending)
		size, pending, count = size+count/8, pending>>(count&^7%64), count%8

		if highest++; t == clearToken {
			width, highest = uint(literalWidth+1), clearCode+1
		} else if highest == 1<<(width%64) && width < maxCodeWidth {
			width++
		}
	}
	binary.LittleEndian.PutUint64(out[size:], pending|uint64(clearCode+1)<<count)
	return out[:size+(count+width+7)/8]
}

// codeBits returns the size of the n codes that follow a clear code.
func codeBits(n, literalWidth int) int {
	total := n * (literalWidth + 1)
	for width := literalWidth + 1; width < maxCodeWidth; width++ {
		total += max(n-(1<<width-1<<literalWidth-1), 0)
	}
	return total
}
