// Package huffman builds and writes the canonical prefix codes that deflate
// (RFC 1951) and lossless WebP (RFC 9649) have in common.
package huffman

import (
	"math/bits"
	"slices"
)

// MaxLength is the length of the longest word that either format allows.
const MaxLength = 15

// A Word stands for one symbol. Its bits are in the order of writing. An
// unused symbol has length 0.
type Word struct {
	Bits   uint16
	Length uint8
}

// A Builder holds scratch memory for building codes. The zero value works.
type Builder struct {
	leaves []uint64 // count<<16 | symbol, rarest first
	nodes  []node   // the leaves, then the inner nodes in the order made
}

type node struct {
	weight        uint64
	parent, depth int
}

// Build fills code with a word of at most limit bits for each symbol whose
// count is not 0. A lone symbol gets one bit; any other code is complete.
func (b *Builder) Build(code []Word, counts []uint32, limit int) {
	clear(code)
	b.leaves = b.leaves[:0]
	for symbol, count := range counts {
		if count > 0 {
			b.leaves = append(b.leaves, uint64(count)<<16|uint64(symbol))
		}
	}
	if len(b.leaves) == 0 {
		return
	}
	slices.Sort(b.leaves)
	// Overrating the rarest symbols flattens a tree that is too deep.
	for floor := uint64(1); b.grow(floor) > limit; {
		floor *= 2
	}
	for i, leaf := range b.leaves {
		code[uint16(leaf)].Length = uint8(max(b.nodes[i].depth, 1))
	}
	assignBits(code)
}

// grow builds the tree in which no leaf weighs less than floor, and returns
// its depth. Inner nodes are made in order of weight, so the lightest node is
// always the next leaf or the next inner node.
func (b *Builder) grow(floor uint64) (depth int) {
	nodes := b.nodes[:0]
	for _, leaf := range b.leaves {
		nodes = append(nodes, node{weight: max(leaf>>16, floor)})
	}
	leaves := len(nodes)
	for leaf, inner := 0, leaves; len(nodes) < 2*leaves-1; {
		var weight uint64
		for range 2 {
			lightest := &inner
			if leaf < leaves && (inner == len(nodes) || nodes[leaf].weight <= nodes[inner].weight) {
				lightest = &leaf
			}
			weight += nodes[*lightest].weight
			nodes[*lightest].parent = len(nodes)
			*lightest++
		}
		nodes = append(nodes, node{weight: weight})
	}
	for i := len(nodes) - 2; i >= 0; i-- {
		nodes[i].depth = nodes[nodes[i].parent].depth + 1
		depth = max(depth, nodes[i].depth)
	}
	b.nodes = nodes
	return depth
}

// assignBits gives the words their canonical bits: shorter words come first,
// and words of one length are in the order of their symbols.
func assignBits(code []Word) {
	var count, next [MaxLength + 1]uint16
	for _, word := range code {
		count[word.Length]++
	}
	for n := 2; n <= MaxLength; n++ {
		next[n] = (next[n-1] + count[n-1]) << 1
	}
	for i, word := range code {
		if word.Length > 0 {
			code[i].Bits = bits.Reverse16(next[word.Length]) >> (16 - word.Length)
			next[word.Length]++
		}
	}
}

// Split turns n, counted from 0, into a symbol and extra bits in the way of
// deflate's distances and of WebP's lengths and distances: two symbols for
// each power of two.
func Split(n uint32) (symbol, extra uint32, extraBits uint) {
	extraBits = uint(bits.Len32(n|2) - 2)
	return n>>(extraBits&31) + 2*uint32(extraBits), n & (1<<(extraBits&31) - 1), extraBits
}
