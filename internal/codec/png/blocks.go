package png

import (
	"math/bits"

	"github.com/liferender/liferender/internal/codec/huffman"
)

// Limits and alphabets of deflate (RFC 1951).
const (
	window  = 1 << 15
	minCopy = 3
	maxCopy = 258

	endOfBlock      = 256
	literalSymbols  = 286 // bytes, the end of the block, and lengths
	distanceSymbols = 30
)

// A token is a literal or a copy. Both kinds have the same fields, so that
// writing one takes no branch.
type token struct {
	kind     uint16 // a byte, or copyKinds plus a length
	distance uint8  // a distance symbol; noDistance for a literal
	extra    uint16 // the extra bits of the distance
}

const (
	copyKinds  = 256 - minCopy
	kinds      = 512
	noDistance = distanceSymbols

	// blockTokens bounds memory, and lets the codes follow the picture.
	blockTokens = 1 << 16
)

// A blockWriter gathers tokens, and writes them as blocks with codes made to
// measure.
type blockWriter struct {
	out     huffman.Writer
	tokens  []token
	builder huffman.Builder
	header  huffman.Header
}

func (b *blockWriter) begin(dst []byte) { b.out = huffman.Append(dst) }

func (b *blockWriter) literal(value byte) {
	b.tokens = append(b.tokens, token{kind: uint16(value), distance: noDistance})
}

// copy adds a copy of minCopy to maxCopy bytes from within the window.
func (b *blockWriter) copy(n, distance int) {
	symbol, extra, _ := huffman.Split(uint32(distance - 1))
	b.tokens = append(b.tokens, token{uint16(copyKinds + n), uint8(symbol), uint16(extra)})
}

// repeat adds n more of the last byte, which is value.
func (b *blockWriter) repeat(value byte, n int) {
	for ; n >= minCopy; n -= maxCopy {
		b.tokens = append(b.tokens, token{kind: uint16(copyKinds + min(n, maxCopy))})
	}
	for ; n > 0; n-- {
		b.literal(value)
	}
}

func (b *blockWriter) flushIfFull() {
	if len(b.tokens) >= blockTokens {
		b.writeBlock(0)
	}
}

// end writes the last block, and returns the slice given to begin with all
// the blocks appended.
func (b *blockWriter) end() []byte {
	b.writeBlock(1)
	return b.out.Finish()
}

func (b *blockWriter) writeBlock(final uint64) {
	const dynamicCodes = 2
	b.out.Bits(final|dynamicCodes<<1, 3)
	var (
		literals  [literalSymbols]huffman.Word
		distances [noDistance + 1]huffman.Word
	)
	b.buildCodes(literals[:], distances[:distanceSymbols])
	b.describeCodes(literals[:], distances[:distanceSymbols])

	// Join each length's word to its extra bits once, not once for each token.
	var byKind [kinds]struct{ bits, n uint32 }
	for kind := range byKind {
		symbol, extra, extraBits := splitKind(kind)
		word := literals[symbol]
		byKind[kind].bits, byKind[kind].n = uint32(word.Bits)|extra<<word.Length, uint32(word.Length)+extraBits
	}
	var distanceBits [noDistance + 1]uint8
	for symbol := range distanceSymbols {
		distanceBits[symbol] = distances[symbol].Length + uint8(max(symbol/2-1, 0))
	}
	for _, t := range b.tokens {
		head, word := byKind[t.kind%kinds], distances[t.distance]
		tail := uint64(word.Bits) | uint64(t.extra)<<(word.Length&63)
		b.out.Bits(uint64(head.bits)|tail<<(head.n&63), uint(head.n)+uint(distanceBits[t.distance]))
	}
	b.out.Word(literals[endOfBlock])
	b.tokens = b.tokens[:0]
}

func (b *blockWriter) buildCodes(literals, distances []huffman.Word) {
	var (
		byKind     [kinds]uint32
		bySymbol   [literalSymbols]uint32
		byDistance [noDistance + 1]uint32
	)
	for _, t := range b.tokens {
		byKind[t.kind%kinds]++
		byDistance[t.distance]++
	}
	for kind, count := range byKind {
		symbol, _, _ := splitKind(kind)
		bySymbol[symbol] += count
	}
	bySymbol[endOfBlock]++
	// Some decoders refuse a code of fewer than two words.
	bySymbol[0]++
	byDistance[0]++
	byDistance[1]++
	b.builder.Build(literals, bySymbol[:], huffman.MaxLength)
	b.builder.Build(distances, byDistance[:distanceSymbols], huffman.MaxLength)
}

var headerOrder = [19]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

func (b *blockWriter) describeCodes(literals, distances []huffman.Word) {
	literals, distances = trimUnused(literals), trimUnused(distances)
	b.out.Bits(uint64(len(literals)-257), 5)
	b.out.Bits(uint64(len(distances)-1), 5)
	var both [literalSymbols + distanceSymbols]huffman.Word
	b.header.Describe(append(append(both[:0], literals...), distances...))
	b.header.Build(&b.builder)
	b.header.WriteCode(&b.out, &headerOrder)
	b.header.WriteSteps(&b.out)
}

func trimUnused(code []huffman.Word) []huffman.Word {
	for code[len(code)-1].Length == 0 {
		code = code[:len(code)-1]
	}
	return code
}

// splitKind returns the symbol and extra bits for a kind of token. Lengths
// have four symbols for each power of two, and the longest has its own.
func splitKind(kind int) (symbol, extra, extraBits uint32) {
	switch {
	case kind < 256:
		return uint32(kind), 0, 0
	case kind == copyKinds+maxCopy:
		return literalSymbols - 1, 0, 0
	}
	n := uint32(kind - 256)
	extraBits = uint32(bits.Len32(n|4) - 3)
	return endOfBlock + 1 + 4*extraBits + n>>extraBits, n & (1<<extraBits - 1), extraBits
}
