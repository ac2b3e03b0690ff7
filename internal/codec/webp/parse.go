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
	sums   []price // of the literals before each pixel of a row
	// tokens are those of the latest picture, folded, and counts has their symbols.
	tokens []token
	counts histogram
}

// A stop holds the cheapest way found to reach it.
type stop struct {
	price price
	pixel int32  // where it is
	from  int32  // the stop before
	code  uint32 // the distance code of the copy from there; 0 for literals
}

const (
	unreached = math.MaxInt32
	// maxLiterals is the longest run for which literals may beat a copy.
	maxLiterals = 8
	// trialRuns is how much of a band is enough to learn prices from.
	trialRuns = 1 << 14
)

func (p *parser) parse(m *raster.Image) {
	p.tokens, p.counts = p.tokens[:0], histogram{}
	p.distances.reset(m.Width)
	for y := 0; y < m.Height; {
		bottom := p.load(m, y)
		p.findMatches()
		// Prices depend on the path, and the path on prices. A trial with
		// guessed prices on the first runs teaches better ones.
		p.prices.guess(p.runs)
		trial := p.appendPath(p.tokens, min(len(p.runs), trialRuns))
		p.prices.learn(trial[len(p.tokens):])
		done := len(p.tokens)
		p.tokens = p.appendPath(trial[:done], len(p.runs))
		p.counts.count(p.tokens[done:])
		p.tokens = p.tokens[:done+len(fold(p.tokens[done:]))]
		y = p.skimOn(m, y, bottom, p.stops[2*len(p.runs)].price)
	}
}

// findPath finds the cheapest way to the stops of the first so many runs.
func (p *parser) findPath(runs int32) {
	p.stops = slices.Grow(p.stops[:0], 2*len(p.runs)+1)[:2*len(p.runs)+1]
	for i := range p.stops {
		p.stops[i].price = unreached
	}
	p.stops[0] = stop{}
	for i := range runs {
		// A match found for the run before can be joined late, at this one.
		p.leave(2*i, p.matches[p.firsts[max(i-1, 0)]:p.firsts[i+1]])
		p.leave(2*i+1, p.matches[p.firsts[i]:p.firsts[i+1]])
	}
}

// leave offers every way on from a stop.
func (p *parser) leave(from int32, matches []match) {
	if p.stops[from].price != unreached {
		p.followRun(from)
		p.followMatches(from, matches)
	}
}

// followRun offers literals, and a copy of the pixel before.
func (p *parser) followRun(from int32) {
	here, i := p.stops[from], from/2
	end, next := p.starts[i+1], 2*i+2
	left, literal := end-here.pixel, p.prices.green[p.runs[i].value()]
	if left <= maxLiterals {
		p.offer(next, stop{here.price + price(left)*literal, end, from, 0})
	}
	if inside := from%2 == 1; inside {
		code := p.distances.code(1)
		p.offer(next, stop{here.price + p.prices.ofCopy(left, p.prices.ofDistance(code)), end, from, code})
	} else if left > 1 {
		p.offer(from+1, stop{here.price + literal, here.pixel + 1, from, 0})
	}
}

// followMatches offers each match to its end, and cut short at the runs on its
// way that the cheaper matches before it have not covered.
func (p *parser) followMatches(from int32, matches []match) {
	here, i := p.stops[from], from/2
	covered, last := i, price(0)
	for _, m := range matches {
		if m.from > here.pixel || m.endRun <= i {
			continue
		}
		distance := p.prices.ofDistance(m.code)
		if distance < last {
			covered = i
		}
		for k := max(min(covered+1, m.endRun), m.endRun-longMatch); k <= m.endRun; k++ {
			p.offer(2*k, stop{here.price + p.prices.ofCopy(p.starts[k]-here.pixel, distance), p.starts[k], from, m.code})
		}
		if m.to > p.starts[m.endRun] {
			p.offer(2*m.endRun+1, stop{here.price + p.prices.ofCopy(m.to-here.pixel, distance), m.to, from, m.code})
		}
		covered, last = max(covered, m.endRun), distance
	}
}

func (p *parser) offer(to int32, s stop) {
	if old := &p.stops[to]; s.price < old.price {
		*old = s
	}
}

// appendPath appends the tokens of the cheapest path through the first so
// many runs.
func (p *parser) appendPath(tokens []token, runs int) []token {
	p.findPath(int32(runs))
	first := len(tokens)
	for at := int32(2 * runs); at > 0; at = p.stops[at].from {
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
