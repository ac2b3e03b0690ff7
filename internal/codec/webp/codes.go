package webp

import (
	"math/bits"

	"github.com/liferender/liferender/internal/codec/huffman"
)

// A codeWriter builds prefix codes and writes their descriptions.
type codeWriter struct {
	builder huffman.Builder
	header  huffman.Header
}

var headerOrder = [19]uint8{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// write fills code with words that suit the counts, and describes it to w.
func (c *codeWriter) write(w *huffman.Writer, code []huffman.Word, counts []uint32) {
	c.builder.Build(code, counts, huffman.MaxLength)
	if used, first, last := usedSymbols(code); used <= 2 && last < 256 {
		writeSimpleCode(w, first, last)
	} else {
		c.writeNormalCode(w, code)
	}
	silenceLoneSymbol(code)
}

// writeSimpleCode describes a code of one or two symbols below 256.
func writeSimpleCode(w *huffman.Writer, first, last int) {
	w.Bits(1, 1)
	w.Bits(flag(first != last), 1)
	if first < 2 {
		w.Bits(uint64(first)<<1, 2)
	} else {
		w.Bits(uint64(first)<<1|1, 9)
	}
	if first != last {
		w.Bits(uint64(last), 8)
	}
}

func (c *codeWriter) writeNormalCode(w *huffman.Writer, code []huffman.Word) {
	h := &c.header
	h.Describe(code)
	steps := len(h.Steps)
	for steps > 2 && h.Steps[steps-1].Unused() {
		steps--
	}
	// Stating the number of steps costs about as much as one step.
	trim := steps < len(h.Steps)
	h.Steps = h.Steps[:steps]
	h.Build(&c.builder)
	w.Bits(0, 1)
	h.WriteCode(w, &headerOrder)
	w.Bits(flag(trim), 1)
	if trim {
		pairs := uint(bits.Len(uint(steps-2)|1)+1) / 2
		w.Bits(uint64(pairs-1), 3)
		w.Bits(uint64(steps-2), 2*pairs)
	}
	silenceLoneSymbol(h.Code[:])
	h.WriteSteps(w)
}

// silenceLoneSymbol follows the rule that a code of one symbol takes no bits.
func silenceLoneSymbol(code []huffman.Word) {
	if used, first, _ := usedSymbols(code); used == 1 {
		code[first] = huffman.Word{}
	}
}

// usedSymbols returns how many symbols have a word, and the first and last.
func usedSymbols(code []huffman.Word) (used, first, last int) {
	for symbol, word := range code {
		if word.Length == 0 {
			continue
		}
		if used++; used == 1 {
			first = symbol
		}
		last = symbol
	}
	return used, first, last
}

func flag(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
