package gif

// A parser cuts runs into the strings of an LZW table.
type parser struct {
	table  table
	colors int // in the stream's palette
	tokens []token
}

// begin starts a frame, whose tokens will overwrite dst.
func (p *parser) begin(dst []token) {
	p.tokens = dst[:0]
	p.table.reset(p.colors)
}

// parse appends the tokens of a band, taking the longest match each time.
func (p *parser) parse(runs []run) {
	t := &p.table
	var (
		stem token
		d    digest
	)
	for _, r := range runs {
		for {
			longer := d.then(r)
			if s := t.find(longer, keyOf(stem, r)); s != 0 {
				stem, d = s, longer
				break
			}
			chain := t.chain(stem, d, r.symbol())
			match := t.tips[chain%tokenLimit]
			covered := t.keys[match%tokenLimit].last() &^ (onePixel - 1)
			if match == 0 {
				match = stem
			}
			p.tokens = append(p.tokens, match)
			if !t.full() {
				t.add(stem, d, covered+onePixel|r.symbol(), chain)
			}
			stem, d, r = 0, 0, r-covered
		}
	}
	p.tokens = append(p.tokens, stem)
	t.skip()
}
