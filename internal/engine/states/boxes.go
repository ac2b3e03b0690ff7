package states

import (
	"encoding/binary"
	"slices"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// A word holds four counts, in lanes of 16 bits. Comparing uses the top bit of each, so a
// count that has it is past every flip.
const (
	laneOnes  = 0x0001_0001_0001_0001
	laneBytes = 0xff * laneOnes
	laneTop   = 1 << 15
	laneRest  = (laneTop - 1) * laneOnes
)

// A flip is a count at which the fate of a dead cell changes, and one for a live cell.
// A cell is to live if its count has reached an odd number of them. Each has an even
// number in all, as nothing lives beyond the largest count.
type flip struct {
	// Adding dead to the counts sets the top bit of those that have reached it.
	// Each live cell then needs live added to its lane, which may be below 0.
	dead, live uint64
}

// flipsOf returns those of [rule.Sums.Next], or nil if they do not fit the lanes,
// or are too many to beat a look-up.
func flipsOf(next []uint8) (flips []flip) {
	const mostFlips = 8
	if len(next)/2 > 2*laneTop || slices.Contains(next[min(2*laneTop, len(next)):], 1) {
		return nil
	}
	var counts [2][]uint64
	for i, fate := range next {
		if int(fate) != len(counts[i%2])%2 {
			counts[i%2] = append(counts[i%2], uint64(i/2))
		}
	}
	for i := range max(len(counts[0]), len(counts[1])) {
		at := [2]uint64{laneTop, laneTop} // spare ones come in pairs, which cancel
		for live := range at {
			if i < len(counts[live]) {
				at[live] = counts[live][i]
			}
		}
		flips = append(flips, flip{dead: (laneTop - at[0]) * laneOnes, live: at[0] - at[1]})
	}
	if len(flips) > mostFlips {
		return nil
	}
	return flips
}

// decideBoxes is decide for a square: its columns slide down, summed in bytes, and it
// slides along them.
func (s *sums) decideBoxes(w *window, j *job) {
	across := 2*s.Range + 1
	width, words, offset := j.rect.Dx(), cells.Keys(j.rect).Dx(), j.rect.Min.X&(side-1)
	// An empty column comes first, to be the one that the first cell lets go.
	w.columns = spare.Zeroed(w.columns, 1+2*w.stride+side)
	w.row = spare.Zeroed(w.row, whole.CeilDiv(width, side))
	columns, none := w.columns[1:][:w.stride], w.columns[1+w.stride:]
	for y := 1 - across; y < j.rect.Dy(); y++ {
		leaving := none
		if y > 0 {
			leaving = w.cells[(y-1)*w.stride:]
		}
		if some := slideDown(columns, w.cells[(y+across-1)*w.stride:], leaving); y < 0 || !some && s.Next[0] == 0 {
			continue
		}
		s.slideAlong(w.row, width, total(columns[:across-1]), w.cells[(y+s.Range)*w.stride+s.Range:], w.columns[across:], w.columns)
		w.row[len(w.row)-1] &= cells.Columns(0, (width-1)%side+1)
		live := j.live[y*words:][:words]
		for i, word := range w.row {
			if live[i] |= word << offset; i+1 < words {
				live[i+1] = word >> (side - offset)
			}
		}
	}
}

// total returns the sum of up to 256 bytes.
func total(bytes []uint8) (sum uint64) {
	for ; len(bytes) >= 8; bytes = bytes[8:] {
		eight := binary.LittleEndian.Uint64(bytes)
		sum += eight&laneBytes + eight>>8&laneBytes
	}
	sum = sum * laneOnes >> 48
	for _, b := range bytes {
		sum += uint64(b)
	}
	return sum
}

// slideDownPortable adds a row to the columns, whose number is a multiple of 32, and takes
// one away. It reports whether any has cells.
func slideDownPortable(columns, entering, leaving []uint8) bool {
	le, some := binary.LittleEndian, uint64(0)
	entering, leaving = entering[:len(columns):len(columns)], leaving[:len(columns):len(columns)]
	for x := 0; x+8 <= len(columns); x += 8 {
		eight := le.Uint64(columns[x:x+8]) - le.Uint64(leaving[x:x+8]) + le.Uint64(entering[x:x+8])
		le.PutUint64(columns[x:x+8], eight)
		some |= eight
	}
	return some != 0
}

// A span is a byte for each cell of a word.
type span [side]uint8

func (s *span) eight(x int) uint64 { return binary.LittleEndian.Uint64(s[x&(side-8):][:8]) }

// slideAlongPortable sets row to the fates of n cells, and maybe of some after them. Their
// square takes in a column and lets one go at each, and count is that of the cell before.
func (s *sums) slideAlongPortable(row []uint64, n int, count uint64, centres, entering, leaving []uint8) {
	for x := 0; x < n; x += side {
		row[x/side], count = s.slideSpan(count, min(n-x, side), (*span)(centres[x:]), (*span)(entering[x:]), (*span)(leaving[x:]))
	}
}

// slideSpan does one word, and also returns the count of its last cell.
func (s *sums) slideSpan(count uint64, n int, centres, entering, leaving *span) (word, _ uint64) {
	for x := 0; x < n; x += 8 {
		in := entering.eight(x)
		if count|in == 0 && s.Next[0] == 0 {
			continue
		}
		out, live := leaving.eight(x), centres.eight(x)
		// The product adds each lane to those above. What a lane borrows on the way is
		// paid back, as no count ends below 0.
		toOdd := in>>8&laneBytes - out>>8&laneBytes
		odd := (count + in&laneBytes - out&laneBytes + toOdd) * laneOnes
		even := odd - toOdd
		var evenFates, oddFates uint64
		for _, f := range s.flips {
			evenFates ^= even&laneRest + f.dead + live&laneOnes*f.live
			oddFates ^= odd&laneRest + f.dead + live>>8&laneOnes*f.live
		}
		word |= asBits((evenFates&^even)>>15&laneOnes|(oddFates&^odd)>>15&laneOnes<<8) << (x & (side - 1))
		count = odd >> 48
	}
	return word, count
}
