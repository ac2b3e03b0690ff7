package webp

import (
	"encoding/binary"
	"math/bits"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/raster"
)

// In noise the search for a cheapest path takes twenty times as long as a skim, and finds
// little more. So a band that has been searched is skimmed too, and if that does nearly as
// well, the bands after it are only skimmed, for as long as they seem alike.
const (
	skimPercent  = 105 // of the cheapest path
	alikePercent = 110 // of one skim's price, in another's
	echoShare    = 32  // one pixel in so many more may begin an echo
	mostSkims    = 48  // from one search to the next
)

// skimOn is called when the rows from top to bottom have been searched, and cost so
// much. It appends the tokens of any rows that can be skimmed, and returns the next.
func (p *parser) skimOn(m *raster.Image, top, bottom int, searched price) int {
	rows, done := bottom-top, len(p.tokens)
	if bottom+rows > m.Height {
		return bottom
	}
	var counts histogram
	usual, usualEchoes := p.skim(m, top, bottom, &counts)
	p.tokens = p.tokens[:done]
	for n := 0; n < mostSkims && bottom < m.Height && 100*int64(usual) <= skimPercent*int64(searched); n++ {
		end := min(bottom+rows, m.Height)
		counts, done = p.counts, len(p.tokens)
		sum, echoes := p.skim(m, bottom, end, &counts)
		cost := int64(sum) * int64(rows) / int64(end-bottom)
		if 100*max(cost, int64(usual)) > alikePercent*min(cost, int64(usual)) || echoes > usualEchoes+rows*m.Width/echoShare {
			p.tokens = p.tokens[:done]
			break
		}
		p.counts, bottom = counts, end
	}
	return bottom
}

// skim appends folded tokens for some rows, counts them, and returns their price. It copies
// only from the pixel before and the one above, wherever that beats literals. An echo
// is eight pixels that have come before elsewhere, which only a search would copy.
func (p *parser) skim(m *raster.Image, top, bottom int, counts *histogram) (sum price, echoes int) {
	const leastCopy = 3
	le := binary.LittleEndian
	codes := [2]uint32{p.distances.code(1), p.distances.code(int32(m.Width))}
	distances := [2]price{p.prices.ofDistance(codes[0]), p.prices.ofDistance(codes[1])}
	var seen [1 << 13]uint32
	p.sums = spare.Zeroed(p.sums, m.Width+1)
	for y := top; y < bottom; y++ {
		row, above, sums := m.Row(y), m.Row(max(y-1, 0)), p.sums
		for x, value := range row {
			sums[x+1] = sums[x] + p.prices.green[value]
		}
		sum += sums[len(row)]
		literals := 0 // where they began
		flush := func(end int) {
			for _, value := range row[literals:end] {
				counts.green[value]++
			}
			for ; literals < end; literals += maxCopy {
				p.tokens = append(p.tokens, token(min(end-literals, maxCopy)-1))
			}
		}
		for x := 1; x+8 <= len(row); x++ {
			word := le.Uint64(row[x:])
			left, up := bits.TrailingZeros64(word^le.Uint64(row[x-1:]))/8, bits.TrailingZeros64(word^le.Uint64(above[x:]))/8*min(y, 1)
			hash := word * 0x9e3779b97f4a7c15
			echoes, seen[hash>>51] = echoes+int(flag(seen[hash>>51] == uint32(hash>>19))), uint32(hash>>19)
			n := max(left, up)
			if n < leastCopy {
				continue
			}
			if n == 8 {
				rest := row[x:min(x+maxCopy, len(row))]
				left, up = raster.RunLength(rest, row[x-1]), raster.CommonPrefix(rest, above[x:][:len(rest)])*min(y, 1)
				n = max(left, up)
			}
			way := flag(up > left)
			if gain := sums[x+n] - sums[x] - p.prices.ofCopy(int32(n), distances[way]); gain > 0 {
				flush(x)
				p.tokens = append(p.tokens, token(codes[way]*maxCopy)+token(n-1))
				counts.count(p.tokens[len(p.tokens)-1:])
				sum, literals, x = sum-gain, x+n, x+n-1
			}
		}
		flush(len(row))
	}
	return sum, echoes
}
