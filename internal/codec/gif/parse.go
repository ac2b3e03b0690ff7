package gif

import "slices"

// A pace is how a parser chooses its matches. Each is the smaller for some
// frames.
type pace int

const (
	// hasty takes the longest match while the table grows, and then recites.
	hasty pace = iota
	// byRuns looks a match ahead, and gives up a string to get a run further.
	// It suits large cells and sparse scenes.
	byRuns
	// byPixels looks a match ahead, and gives up a string to get a few pixels
	// further. It suits small cells with soft edges.
	byPixels
	// restless is byRuns, but clears the table as soon as it is full.
	restless
	paces
)

// A cursor is a place in a band: the last part of runs[i], of length 0 only at
// the band's end.
type cursor struct {
	i    int
	rest run
}

func cursorAt(runs []run, i int) cursor {
	if i == len(runs) {
		return cursor{i, 0}
	}
	return cursor{i, runs[i]}
}

// A parser cuts the bands of one frame into the strings of an LZW table.
type parser struct {
	table  table
	judge  judge
	tokens []token
	pace   pace
	passed int // runs in earlier bands
	// starts has, for each run of the band at which recite began a token, the
	// index of that token.
	starts []int32
}

// begin starts a frame, whose tokens will overwrite dst.
func (p *parser) begin(dst []token, colors int, pace pace) {
	p.tokens, p.pace, p.passed = dst[:0], pace, 0
	p.table.colors = colors
	p.table.reset()
	p.judge = judge{literalWidth: literalWidth(colors)}
}

// bits returns about how large the frame is so far.
func (p *parser) bits() int { return p.judge.bits(len(p.tokens)) }

// mostlyLearnt reports whether two fifths or more of the finished frame went
// into growing tables, which is where looking ahead gains.
func (p *parser) mostlyLearnt() bool {
	learning := p.judge.learning.bits // 0 if no table has filled
	return learning == 0 || 2*p.bits() <= 5*learning
}

// regrets reports whether the finished frame might be smaller if restless.
func (p *parser) regrets() bool { return p.judge.regrets(progress{len(p.tokens), p.passed}) }

// parse appends the tokens of a band. The last match stops at its end.
func (p *parser) parse(b *band) {
	p.starts = slices.Grow(p.starts[:0], len(b.runs)+1)[:len(b.runs)+1]
	clear(p.starts)
	for at := cursorAt(b.runs, 0); at.i < len(b.runs); {
		switch {
		case !p.table.full() && p.pace == hasty:
			p.tokens, at = p.table.grow(p.tokens, b.runs, at)
		case !p.table.full():
			at = p.learn(b.runs, at)
		case p.pace == restless || p.judge.stale(progress{len(p.tokens), p.passed + at.i}):
			p.tokens = append(p.tokens, clearToken)
			p.judge.restart(progress{len(p.tokens), p.passed + at.i})
			p.table.reset()
		case p.pace != hasty:
			at = p.learn(b.runs, at)
		default:
			at = p.recite(b, at)
		}
	}
	p.passed += len(b.runs)
}

// learn looks a match ahead. It appends tokens and adds their strings to the
// table, up to the end of the band or until the judge is due.
func (p *parser) learn(runs []run, at cursor) cursor {
	t := &p.table
	var matches [3]match
	m, next, aligned := &matches[0], &matches[1], &matches[2]
	t.longest(m, runs, at)
	for due := p.due(); len(p.tokens) < due; m, next = next, m {
		if m.end.i == len(runs) {
			p.tokens = append(p.tokens, m.token)
			t.skip()
			return m.end
		}
		t.longest(next, runs, m.end)
		if m.stem != 0 && m.token != m.stem {
			t.longest(aligned, runs, cursorAt(runs, m.end.i))
			if p.prefer(aligned, m, next) {
				p.tokens, at = append(p.tokens, m.stem), cursorAt(runs, m.end.i)
				t.skip()
				next, aligned = aligned, next
				continue
			}
		}
		p.tokens, at = append(p.tokens, m.token), m.end
		if !t.full() {
			t.add(m.stem, m.digest, run(m.bite+1)*onePixel|at.rest.symbol(), m.chain)
			if next.token == m.token {
				t.longest(next, runs, at) // the new string may match at once
			}
		}
	}
	return at
}

// due returns the number of tokens at which the judge must next be asked.
func (p *parser) due() int {
	if p.table.full() {
		return p.judge.due()
	}
	return len(p.tokens) + p.table.room()
}

// prefer reports whether m should give back its bite of a run, so that the
// match after it is aligned instead of next. Strings that start at the edge of
// a cell recur far more than those that start within one. But the shortened m
// teaches the table nothing, so while that grows not every gain is enough.
func (p *parser) prefer(aligned, m, next *match) bool {
	const fewPixels = 3
	gain := aligned.pixels - m.bite - next.pixels
	switch {
	case p.table.full():
		return gain > 0
	case p.pace == byPixels:
		return gain >= fewPixels
	}
	return aligned.end.i > next.end.i
}

// recite appends tokens from a full table, up to the end of the band or until
// the judge is due. A match never bites into a run, which is both faster and
// smaller than taking the longest.
func (p *parser) recite(b *band, at cursor) cursor {
	t, runs := &p.table, b.runs
	for due := p.judge.due(); at.i < len(runs) && len(p.tokens) < due; {
		s, i := t.wholeRuns(runs, at)
		if s == 0 {
			s, bite := t.tip(t.chain(0, 0, at.rest.symbol()))
			p.tokens = append(p.tokens, s)
			at.rest -= run(bite) * onePixel
			continue
		}
		p.tokens = append(p.tokens, s)
		p.starts[i] = int32(len(p.tokens))
		if len(b.repeats) > 0 && i >= b.repeats[0].at {
			i = p.replay(b, i)
		}
		at = cursorAt(runs, i)
	}
	return at
}

// replay is called when a token is about to start at run i. If that lies in a
// repeated row, and a token started at the same place in the original, all
// that follow are the same too. It copies them, and returns the run after.
func (p *parser) replay(b *band, i int) int {
	for len(b.repeats) > 0 && b.repeats[0].end <= i {
		b.repeats = b.repeats[1:]
	}
	if len(b.repeats) == 0 || i < b.repeats[0].at {
		return i
	}
	r := b.repeats[0]
	from := int(p.starts[i-r.back])
	if from <= p.judge.cleared.tokens {
		return i
	}
	end := r.end
	for room := p.judge.deadline() - len(p.tokens); p.starts[end-r.back] == 0 || int(p.starts[end-r.back])-from > room; {
		end--
	}
	p.tokens = append(p.tokens, p.tokens[from:p.starts[end-r.back]]...)
	return end
}
