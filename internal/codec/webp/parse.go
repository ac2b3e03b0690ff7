package webp

import (
	"math"
	"slices"

	"github.com/liferender/liferender/internal/raster"
)

// A parser turns a picture into tokens by finding a cheapest path through each
// band. Run i has two stops: 2i at its start, and 2i+1 somewhere inside.
type parser struct {
	matcher
	prices prices
	stops  []stop
	tokens []token
}

// A stop holds the cheapest way found to reach it.
type stop struct {
	price price
	pixel int32  // where it is
	from  int32  // the stop before
	code  uint32 // the distance code of the copy from there; 0 for literals
}

const unreached = math.MaxInt32

var passes = 2

// parse returns the tokens of m, which are valid until the next call.
func (p *parser) parse(m *raster.Image) []token {
	p.tokens = p.tokens[:0]
	p.distances.reset(m.Width)
	for y := 0; y < m.Height; {
		y = p.load(m, y)
		p.findMatches()
		done := len(p.tokens)
		p.guessPrices()
		for pass := range passes {
			if pass > 0 {
				var counts histogram
				counts.count(p.tokens[done:])
				p.prices.learn(&counts)
			}
			p.findPath()
			p.tokens = p.appendPath(p.tokens[:done])
		}
	}
	return p.tokens
}

func (p *parser) guessPrices() {
	var counts histogram
	for _, r := range p.runs {
		counts.green[r.value()]++
	}
	p.prices.learn(&counts)
	for symbol := range 256 {
		p.prices.green[symbol] += 2 * bit
	}
	for symbol := 256; symbol < greenSymbols; symbol++ {
		p.prices.green[symbol] = 4 * bit
	}
	for symbol := range p.prices.distance {
		p.prices.distance[symbol] = 4 * bit
	}
	p.prices.distance[0], p.prices.distance[1] = 2*bit, 2*bit
}

func (p *parser) findPath() {
	p.stops = slices.Grow(p.stops[:0], 2*len(p.runs)+1)[:2*len(p.runs)+1]
	for i := range p.stops {
		p.stops[i].price = unreached
	}
	p.stops[0] = stop{}
	matches := p.matches
	for i := range int32(len(p.runs)) {
		n := 0
		for n < len(matches) && matches[n].run == i {
			n++
		}
		p.leave(2*i, matches[:n])
		p.leave(2*i+1, matches[:n])
		matches = matches[n:]
	}
}

// leave offers every way on from a stop.
func (p *parser) leave(from int32, matches []match) {
	here := p.stops[from]
	if here.price == unreached {
		return
	}
	i := from / 2
	end, next := p.starts[i+1], 2*i+2
	literal := p.prices.green[p.runs[i].value()]
	if left := end - here.pixel; left <= 8 {
		p.offer(next, stop{here.price + price(left)*literal, end, from, 0})
	}
	if from%2 == 1 {
		code := p.distances.code(1)
		p.offer(next, stop{here.price + p.prices.ofCopy(end-here.pixel, p.prices.ofDistance(code)), end, from, code})
	} else if here.pixel+1 < end {
		p.offer(from+1, stop{here.price + literal, here.pixel + 1, from, 0})
	}
	covered := i
	for _, m := range matches {
		if m.from > here.pixel {
			continue
		}
		distance := p.prices.ofDistance(m.code)
		for k := max(min(covered+1, m.lastRun), m.lastRun-longMatch); k <= m.lastRun; k++ {
			p.offer(2*k, stop{here.price + p.prices.ofCopy(p.starts[k]-here.pixel, distance), p.starts[k], from, m.code})
		}
		if m.to > p.starts[m.lastRun] {
			p.offer(2*m.lastRun+1, stop{here.price + p.prices.ofCopy(m.to-here.pixel, distance), m.to, from, m.code})
		}
		covered = max(covered, m.lastRun)
	}
}

func (p *parser) offer(to int32, s stop) {
	if old := &p.stops[to]; s.price < old.price {
		*old = s
	}
}

// appendPath appends the tokens of the path to the last stop.
func (p *parser) appendPath(tokens []token) []token {
	first := len(tokens)
	for at := int32(len(p.stops) - 1); at > 0; at = p.stops[at].from {
		s := p.stops[at]
		for n := s.pixel - p.stops[s.from].pixel; n > 0; {
			t, length := token(p.runs[s.from/2].value()), int32(1)
			if s.code != 0 {
				length = min(n, maxCopy)
				t = token(s.code*maxCopy) + token(length-1)
			}
			tokens, n = append(tokens, t), n-length
		}
	}
	slices.Reverse(tokens[first:])
	return tokens
}
