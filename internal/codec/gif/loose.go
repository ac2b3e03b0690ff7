package gif

import (
	"image"
	"image/color"
	"math/bits"

	"github.com/liferender/liferender/internal/raster"
)

// A looseParser parses smooth pictures, where a colour may stand for a close one if
// that makes a longer string. Exact strings are short there, as the contours of a
// glow never fall the same way twice. Errors that lean one way add up and end the
// match, so they come out as fine grain, which also hides those contours.
//
// The background is always exact. A pixel is only ever kept if it has not changed,
// so errors do not grow from frame to frame.
type looseParser struct {
	colors      []color.NRGBA
	mostDrift   int // the size of one
	onlyChanges bool
	// close has the symbols that may stand for each colour.
	close [256]symbolBits

	// The table is a trie. A string has a child only for the symbols in its set.
	sets     [firstString + 1<<maxCodeWidth]symbolBits
	children [firstString + 1<<maxCodeWidth][256]token

	pixels, before []byte // of the box
	best           looseMatch
}

type symbolBits [4]uint64

func (s *symbolBits) add(symbol byte)      { s[symbol/64] |= 1 << (symbol % 64) }
func (s *symbolBits) has(symbol byte) bool { return s[symbol/64]>>(symbol%64)&1 != 0 }

type looseMatch struct {
	token      token
	end, error int
}

// A drift is the error that recent pixels have left, in levels of red, green and blue.
type drift struct{ r, g, b int }

func (d drift) plus(got, want color.NRGBA) drift {
	return drift{d.r + int(got.R) - int(want.R), d.g + int(got.G) - int(want.G), d.b + int(got.B) - int(want.B)}
}

func (d drift) faded() drift { return drift{d.r * 3 / 4, d.g * 3 / 4, d.b * 3 / 4} }

// size is a square, with each channel weighed as the eye does, in tenths.
func (d drift) size() int { return 3*d.r*d.r + 5*d.g*d.g + 2*d.b*d.b }

func newLooseParser(palette []color.NRGBA, slack int) *looseParser {
	p := &looseParser{colors: palette, mostDrift: 20 * slack * slack}
	for i, want := range palette {
		for j, got := range palette {
			if i == j || i > 0 && (drift{}).plus(got, want).size() <= 10*slack*slack {
				p.close[i].add(byte(j))
			}
		}
	}
	return p
}

// parse appends the tokens for the box of cur.
func (p *looseParser) parse(tokens []token, prev, cur *raster.Image, box image.Rectangle) []token {
	p.pixels, p.before = p.pixels[:0], p.before[:0]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		p.pixels, p.before = append(p.pixels, cur.Row(y)[box.Min.X:box.Max.X]...), append(p.before, prev.Row(y)[box.Min.X:box.Max.X]...)
	}
	limit := firstString + token(capacity(literalWidth(len(p.colors))))
	next, last := firstString, clearToken
	clear(p.sets[:])
	for at := 0; at < len(p.pixels); at = p.best.end {
		if next == limit { // colours change down the picture, so it is of little more use
			tokens, next, last = append(tokens, clearToken), firstString, clearToken
			clear(p.sets[:])
		}
		p.best = looseMatch{}
		first := p.pixels[at]
		if first == p.before[at] {
			p.extend(firstLiteral+keep, at+1, drift{}, 0)
		}
		kept := p.best
		if !p.onlyChanges || first != p.before[at] {
			p.extend(firstLiteral+token(first), at+1, drift{}, 0)
		}
		if p.best == kept {
			first = keep
		}
		if last != clearToken {
			if !p.sets[last].has(first) {
				p.sets[last].add(first)
				p.children[last][first] = next
			}
			next++
		}
		tokens, last = append(tokens, p.best.token), p.best.token
	}
	return tokens
}

// extend tries the string s, which ends before pixel at, and all that begin with it.
func (p *looseParser) extend(s token, at int, d drift, total int) {
	if at > p.best.end || at == p.best.end && total < p.best.error {
		p.best = looseMatch{s, at, total}
	}
	if at == len(p.pixels) {
		return
	}
	want, set := p.pixels[at], &p.sets[s]
	if d = d.faded(); want == p.before[at] {
		// What stands still must not shimmer.
		for _, symbol := range [2]byte{keep, want} {
			if set.has(symbol) && (symbol == keep || !p.onlyChanges) {
				p.extend(p.children[s][symbol], at+1, d, total)
			}
		}
		return
	}
	for i, word := range set {
		for word &= p.close[want][i]; word != 0; word &= word - 1 {
			symbol := 64*i + bits.TrailingZeros64(word)
			if next := d.plus(p.colors[symbol], p.colors[want]); next.size() <= p.mostDrift {
				p.extend(p.children[s][symbol], at+1, next, total+next.size())
			}
		}
	}
}
