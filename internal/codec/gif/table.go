package gif

const (
	// tokenLimit is above every token, and a power of two so that indexing by
	// its remainder needs no bounds check.
	tokenLimit = 1 << 13
	slotBits   = 16
)

// A key identifies a string as a stem and then a run of one symbol, which the
// stem does not end with. The stem of a single run is 0.
type key uint64

func keyOf(stem token, last run) key { return key(stem)<<32 | key(last) }

func (k key) last() run { return run(k) }

// A digest hashes a string's runs. The empty string's is 0.
type digest uint64

func (d digest) then(r run) digest { return (d>>32 ^ d + digest(r)) * 0x9e3779b97f4a7c15 }

func (d digest) slot() uint16 { return uint16(d >> (64 - slotBits)) }

// A table is the LZW dictionary, arranged so that a match advances by a whole
// run with one look-up, where the usual trie takes one for each pixel.
//
// Every prefix of a string is a string too. So the strings with the same stem
// and last symbol form a chain, with runs of 1, 2, 3 and so on up to its tip. A
// run that is not in the table is longer than the tip, and the tip is the match.
//
// Slots are chosen by the digest, which depends on the pixels alone and not on
// the look-up before. The processor can therefore overlap a match's look-ups.
type table struct {
	slots  [1 << slotBits]token // open addressing; 0 is vacant
	keys   [tokenLimit]key
	tips   [tokenLimit]token // by the first string of the chain; tips[0] is 0
	next   token             // the token of the next string
	limit  token             // next, when the table is full
	colors int               // in the stream's palette
}

// reset leaves only the strings of one symbol: the palette's colours and keep.
func (t *table) reset() {
	clear(t.slots[:])
	literal := func(symbol int) {
		t.next = firstLiteral + token(symbol)
		t.add(0, 0, onePixel|run(symbol), 0)
	}
	for c := range t.colors {
		literal(c)
	}
	literal(keep)
	t.limit = firstString + token(capacity(literalWidth(t.colors)))
}

func (t *table) room() int  { return int(t.limit - t.next) }
func (t *table) full() bool { return t.next == t.limit }

// find returns the string with the given digest and key, or 0.
func (t *table) find(d digest, k key) token {
	for slot := d.slot(); ; slot++ {
		// One branch, seldom taken. Found or vacant is a coin toss.
		if s := t.slots[slot]; min(t.keys[s%tokenLimit]^k, key(s)) == 0 {
			return s
		}
	}
}

// chain returns the first string of a chain, or 0. d is the stem's digest.
func (t *table) chain(stem token, d digest, symbol run) token {
	return t.find(d.then(onePixel|symbol), keyOf(stem, onePixel|symbol))
}

// tip returns the longest string of a chain and the length of its last run, or
// zeros for chain 0.
func (t *table) tip(chain token) (token, int) {
	s := t.tips[chain%tokenLimit]
	return s, t.keys[s%tokenLimit].last().length()
}

// A match is the longest string at some place: whole runs, and then a bite of
// the run that it ends in.
type match struct {
	token        token
	stem, chain  token  // the whole runs, and the chain that the bite is from
	digest       digest // of stem
	bite, pixels int    // the lengths of the bite, and of the whole match
	end          cursor
}

// longest sets m to the match that starts at the cursor.
func (t *table) longest(m *match, runs []run, at cursor) {
	var (
		stem   token
		d      digest
		pixels int
	)
	for at.rest != 0 {
		longer := d.then(at.rest)
		s := t.find(longer, keyOf(stem, at.rest))
		if s == 0 {
			break
		}
		stem, d, pixels, at = s, longer, pixels+at.rest.length(), cursorAt(runs, at.i+1)
	}
	var chain token
	if at.rest != 0 {
		chain = t.chain(stem, d, at.rest.symbol())
	}
	s, bite := t.tip(chain)
	if s == 0 {
		s = stem
	}
	m.token, m.stem, m.chain, m.digest = s, stem, chain, d
	m.bite, m.pixels, m.end = bite, pixels+bite, cursor{at.i, at.rest - run(bite)*onePixel}
}

// wholeRuns returns the longest string at the cursor that ends where a run
// does, or 0, and the index of the run after it.
func (t *table) wholeRuns(runs []run, at cursor) (token, int) {
	var (
		stem token
		d    digest
	)
	for i, r := at.i, at.rest; ; r = runs[i] {
		d = d.then(r)
		s := t.find(d, keyOf(stem, r))
		if s == 0 {
			return stem, i
		}
		if stem, i = s, i+1; i == len(runs) {
			return stem, i
		}
	}
}

// add makes a new string the tip of a chain, or of a new one if chain is 0. d
// is the stem's digest.
func (t *table) add(stem token, d digest, last run, chain token) {
	slot := d.then(last).slot()
	for t.slots[slot] != 0 {
		slot++
	}
	s := t.next
	if chain == 0 {
		chain = s
	}
	t.slots[slot], t.keys[s%tokenLimit], t.tips[chain%tokenLimit] = s, keyOf(stem, last), s
	t.next++
}

// skip passes over a string that the decoder will add but no match will use.
func (t *table) skip() { t.next = min(t.next+1, t.limit) }

// grow appends the longest matches and adds their strings, until the runs end or the table is
// full. It is longest and add in one loop, as a large frame spends the most here.
func (t *table) grow(tokens []token, runs []run, at cursor) ([]token, cursor) {
	i, r := at.i, at.rest
	for t.next < t.limit {
		var (
			stem token
			d    digest
		)
		for {
			longer := d.then(r)
			s := t.find(longer, keyOf(stem, r))
			if s == 0 {
				break
			}
			if i++; i >= len(runs) {
				t.skip()
				return append(tokens, s), cursor{i, 0}
			}
			stem, d, r = s, longer, runs[i]
		}
		chain := t.find(d.then(onePixel|r.symbol()), keyOf(stem, onePixel|r.symbol()))
		s, bite := t.tip(chain)
		if s == 0 {
			s = stem
		}
		tokens, r = append(tokens, s), r-run(bite)*onePixel
		t.add(stem, d, run(bite+1)*onePixel|r.symbol(), chain)
	}
	return tokens, cursor{i, r}
}
