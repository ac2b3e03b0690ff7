package webp

import (
	"math/bits"

	"github.com/liferender/liferender/internal/codec/huffman"
)

// A price is a number of sixteenths of a bit. Integers keep the choice of
// tokens the same on every processor.
type price int32

const bit price = 16

// prices has the price of each symbol, without its extra bits.
type prices struct {
	green    [greenSymbols]price
	distance [distanceSymbols]price
}

// guess sets prices for a first pass over runs: literals as common as their
// runs, and copies all alike but for the pixel above and the one before.
func (p *prices) guess(runs []run) {
	var counts [256]uint32
	for _, r := range runs {
		counts[r.value()]++
	}
	setPrices(p.green[:256], counts[:])
	for symbol := 256; symbol < greenSymbols; symbol++ {
		p.green[symbol] = 4 * bit
	}
	for symbol := range p.distance {
		p.distance[symbol] = 4 * bit
	}
	p.distance[0], p.distance[1] = 2*bit, 2*bit
}

// learn sets the prices that a code made for the tokens would charge.
func (p *prices) learn(tokens []token) {
	var counts histogram
	counts.count(tokens)
	setPrices(p.green[:], counts.green[:])
	setPrices(p.distance[:], counts.distance[:])
}

func setPrices(prices []price, counts []uint32) {
	total := uint32(1)
	for _, count := range counts {
		total += count
	}
	all := log2(total)
	for symbol, count := range counts {
		// A rare symbol also pays for its place in the description of the code.
		if count == 0 {
			prices[symbol] = all + 3*bit
		} else {
			prices[symbol] = max(all-log2(count), bit) + 4*bit/price(count)
		}
	}
}

// log2 is within a tenth of a bit: it is linear between powers of two.
func log2(n uint32) price {
	whole := bits.Len32(n) - 1
	return price(whole-1)*bit + price(uint64(n)*uint64(bit)>>whole)
}

// ofDistance returns the price of a distance code.
func (p *prices) ofDistance(code uint32) price {
	symbol, _, extraBits := huffman.Split(code - 1)
	return p.distance[symbol] + price(extraBits)*bit
}

// ofCopy returns the price of copying n pixels, in as many tokens as it takes.
func (p *prices) ofCopy(n int32, distance price) price {
	symbol, _, extraBits := huffman.Split(uint32(n-1) % maxCopy)
	sum := p.green[256+symbol] + price(extraBits)*bit + distance
	if n > maxCopy {
		sum += price((n-1)/maxCopy) * (p.green[greenSymbols-1] + 10*bit + distance)
	}
	return sum
}
