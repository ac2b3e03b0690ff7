package explore

import (
	"image"
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
)

// A bitmap is the live cells of a whole board, row after row.
type bitmap struct {
	words  []uint64
	stride int // words in a row
	// put is the method addTile, made once so that reading allocates nothing.
	put func(image.Point, *cells.Tile) bool
}

// read fills b from a world on the given board.
func (b *bitmap) read(w engine.World, board image.Rectangle) {
	b.stride = cells.Keys(board).Dx()
	n := b.stride * board.Dy()
	b.words = slices.Grow(b.words[:0], n)[:n]
	clear(b.words)
	if b.put == nil {
		b.put = b.addTile
	}
	w.EachTile(board, b.put)
}

func (b *bitmap) addTile(key image.Point, tile *cells.Tile) bool {
	top := key.Y * cells.Side
	for y, word := range tile[:min(len(b.words)/b.stride-top, cells.Side)] {
		b.words[(top+y)*b.stride+key.X] = word
	}
	return true
}

// measure returns the number of cells in b, how many differ from before, and
// a digest.
func (b *bitmap) measure(before *bitmap) (population, changes int, digest uint64) {
	for i, word := range b.words {
		population += bits.OnesCount64(word)
		changes += bits.OnesCount64(word ^ before.words[i])
		digest += placed(uint64(i), word)
	}
	return population, changes, digest
}

// mirrors reports whether the cells are their own mirror image from left to
// right, and from top to bottom, within their bounds.
func (b *bitmap) mirrors() (upright, level bool) {
	first := slices.IndexFunc(b.words, func(word uint64) bool { return word != 0 })
	if first < 0 {
		return true, true
	}
	last := len(b.words) - 1
	for b.words[last] == 0 {
		last--
	}
	top, bottom := first/b.stride, last/b.stride
	return b.upright(top, bottom), b.level(top, bottom)
}

func (b *bitmap) row(y int) []uint64 { return b.words[y*b.stride:][:b.stride] }

func (b *bitmap) level(top, bottom int) bool {
	for ; top < bottom; top, bottom = top+1, bottom-1 {
		if !slices.Equal(b.row(top), b.row(bottom)) {
			return false
		}
	}
	return true
}

// upright takes its axis from the top row, which has cells.
func (b *bitmap) upright(top, bottom int) bool {
	sum := ends(b.row(top))
	for y := top; y <= bottom; y++ {
		row := b.row(y)
		for i, word := range row {
			for ; word != 0; word &= word - 1 {
				x := sum - i*cells.Side - bits.TrailingZeros64(word)
				if x < 0 || x >= len(row)*cells.Side || row[x/cells.Side]>>(x%cells.Side)&1 == 0 {
					return false
				}
			}
		}
	}
	return true
}

// ends returns the x of a row's first cell plus that of its last.
func ends(row []uint64) int {
	first, last := 0, len(row)-1
	for row[first] == 0 {
		first++
	}
	for row[last] == 0 {
		last--
	}
	return (first+last)*cells.Side + bits.TrailingZeros64(row[first]) + bits.Len64(row[last]) - 1
}

// placed returns a digest of a word and its place. Such digests can be added
// up in any order.
func placed(place, word uint64) uint64 { return mix(place*0x2545f4914f6cdd1d, word) }
