package webp

import (
	"image/color"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/codec/huffman"
	"github.com/liferender/liferender/internal/raster"
)

// A palette is the colours that one frame uses. It is stored as the steps
// from each colour to the next, so their order decides its size.
type palette struct {
	entries []entry
	alpha   bool      // whether one of them is not opaque
	index   [256]byte // the place in entries of each of the stream's indices
}

type entry struct {
	source byte // its index in the stream's palette
	color  channels
}

// channels are in the order of the bitstream: green, red, blue and alpha.
type channels [4]byte

func (c channels) minus(d channels) channels {
	return channels{c[0] - d[0], c[1] - d[1], c[2] - d[2], c[3] - d[3]}
}

// collect sets p to the colours of m.
func (p *palette) collect(m *raster.Image, colors *[256]color.NRGBA) {
	var used [256]bool
	const stretch = 32 // pixels to note without a branch, as noise has no runs to skip
	for rest := m.Pix; len(rest) > 0; rest = rest[raster.RunLength(rest, rest[0]):] {
		n := min(len(rest), stretch)
		for _, index := range rest[:n] {
			used[index] = true
		}
		rest = rest[n-1:]
	}
	p.entries, p.alpha = p.entries[:0], false
	for i, c := range colors {
		if used[i] {
			p.entries = append(p.entries, entry{byte(i), channels{c.G, c.R, c.B, c.A}})
			p.alpha = p.alpha || c.A < math.MaxUint8
		}
	}
	p.arrange()
	for i, e := range p.entries {
		p.index[e.source] = byte(i)
	}
}

// arrange orders the entries so that each is the nearest to the one before.
func (p *palette) arrange() {
	var last channels
	for i := range p.entries {
		best, least := i, math.MaxInt
		for j := i; j < len(p.entries); j++ {
			size := 0
			for _, step := range p.entries[j].color.minus(last) {
				size += int(min(step, -step))
			}
			if size < least {
				best, least = j, size
			}
		}
		p.entries[i], p.entries[best] = p.entries[best], p.entries[i]
		last = p.entries[i].color
	}
}

// write writes the colour-indexing transform, with the last colour repeated
// to make size entries.
func (p *palette) write(w *huffman.Writer, codes *codeWriter, size int) {
	const colorIndexing = 3
	w.Bits(1, 1) // a transform follows
	w.Bits(colorIndexing, 2)
	w.Bits(uint64(size-1), 8)
	w.Bits(0, 1) // no colour cache

	var (
		steps  [256]channels
		last   channels
		counts [4][greenSymbols]uint32
		words  [4][greenSymbols]huffman.Word
	)
	for i, e := range p.entries {
		steps[i], last = e.color.minus(last), e.color
	}
	for channel, symbols := range [4]int{greenSymbols, 256, 256, 256} {
		for _, step := range steps[:size] {
			counts[channel][step[channel]]++
		}
		codes.write(w, words[channel][:symbols], counts[channel][:symbols])
	}
	writeSimpleCode(w, 0, 0) // no distances
	for _, step := range steps[:size] {
		for channel, value := range step {
			w.Word(words[channel][value])
		}
	}
}

// unbundledSize is the smallest palette with which each pixel has its own byte.
const unbundledSize = 17

// bundling returns the base-2 logarithm of the number of pixels that share a
// byte, which the size of the palette dictates.
func bundling(size int) uint {
	switch {
	case size <= 2:
		return 3
	case size <= 4:
		return 2
	case size < unbundledSize:
		return 1
	}
	return 0
}

// apply returns m in the indices of p. That is m itself, changed, if each pixel has
// its own byte, and otherwise dst.
func (p *palette) apply(dst, m *raster.Image, bundling uint) *raster.Image {
	if bundling == 0 {
		raster.Translate(m.Pix, m.Pix, &p.index, int(slices.MaxFunc(p.entries, func(a, b entry) int { return int(a.source) - int(b.source) }).source)+1)
		return m
	}
	perByte, depth := 1<<bundling, 8>>bundling
	dst.Reset((m.Width+perByte-1)/perByte, m.Height, raster.Indexed)
	for range m.Stored() {
		dst.AddRow()
	}
	dst.IDs = append(dst.IDs[:0], m.IDs...)
	for id := range m.Stored() {
		from, to := m.Pix[id*m.Width:][:m.Width], dst.Pix[id*dst.Width:][:dst.Width]
		for x := range to {
			var b byte
			for i := range perByte {
				// Repeating the last pixel as padding keeps its run whole.
				b |= p.index[from[min(x*perByte+i, len(from)-1)]] << (i * depth)
			}
			to[x] = b
		}
	}
	return dst
}
