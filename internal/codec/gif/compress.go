package gif

import (
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

type compressor struct {
	stream  codec.Stream
	scanner scanner
	parser  parser
	loose   *looseParser // made when first needed
	best    attempt
	spare   []token // the memory of the latest attempt that lost
}

// An attempt is one way of encoding the frame.
type attempt struct {
	how    spelling
	tokens []token
	bits   int
}

// NewCompressor returns a Compressor for Indexed frames.
func NewCompressor(s codec.Stream) codec.Compressor { return &compressor{stream: s} }

func (c *compressor) Compress(dst []byte, prev, cur *raster.Image) []byte {
	box := image.Rect(0, 0, cur.Width, cur.Height)
	if prev != nil {
		if box = raster.Changed(prev, cur); box.Empty() {
			return dst[:0]
		}
		if c.stream.Transparent {
			// The frame before has been cleared away. Even a blank one needs a pixel.
			if prev, box = nil, raster.Visible(cur); box.Empty() {
				box = image.Rect(0, 0, 1, 1)
			}
		}
	}
	if prev != nil && c.stream.Slack > 0 {
		if c.loose == nil {
			c.loose = newLooseParser(c.stream.Palette, c.stream.Slack)
			c.loose.onlyChanges = c.stream.OnlyChanges
		}
		c.spare = c.loose.parse(c.spare[:0], prev, cur, box)
		return newFrame(dst, box, c.spare)
	}
	c.scanner.reset(prev, cur, box)
	if prev != nil && c.stream.OnlyChanges {
		c.best.bits = math.MaxInt
		c.try(difference, byRuns)
	} else {
		c.search()
	}
	return newFrame(dst, box, c.best.tokens)
}

// What a frame can afford, as found on soups, guns and text of many sizes.
const (
	fewRuns      = 12_000 // at most this many are worth every attempt
	sparsePixels = 32     // pixels a run, from which a second attempt is cheap
	nearPercent  = 115    // of the least estimate; a spelling within it may win
)

// search finds a good encoding of the scanner's box. The fewer runs a frame
// has, the more attempts it can afford, and the more they matter: a small frame
// never fills the table, so a lucky parse saves several per cent.
func (c *compressor) search() {
	var buffer [spellings]int
	costs := c.estimate(buffer[:0])
	least, box := slices.Min(costs), c.scanner.box
	likely := spelling(slices.Index(costs, least))
	near := func(how spelling) bool { return int(how) < len(costs) && 100*costs[how] <= nearPercent*least }

	c.best.bits = math.MaxInt
	switch {
	case least <= fewRuns:
		for how := range spellings {
			if how != likely && near(how) {
				c.try(how, hasty)
			}
		}
		c.try(likely, hasty) // last, as the scanner then has its runs ready
		c.try(c.best.how, byRuns)
		c.try(c.best.how, byPixels)
	case len(c.stream.Palette) <= 2:
		c.try(likely, byRuns) // two colours make few tokens, so looking ahead is cheap
	default:
		c.try(likely, hasty)
		if least <= box.Dx()*box.Dy()/sparsePixels && c.parser.mostlyLearnt() {
			c.try(likely, byRuns)
		}
	}
	if c.parser.regrets() {
		how := c.best.how
		if least > fewRuns && near(sparing) {
			how = sparing // such pictures have little empty space for it to spoil
		}
		c.try(how, restless)
	}
}

// estimate appends the rough cost, in runs, of each spelling that is possible.
func (c *compressor) estimate(costs []int) []int {
	// Sparing has two symbols for empty space, and its runs cost more for it.
	const sparingPercent = 108
	s := &c.scanner
	if s.prev == nil {
		return append(costs, s.estimate(whole))
	}
	// With few colours, keep is a large part of what there is to learn.
	wholePercent := 100
	if colors := len(c.stream.Palette); colors <= 3 {
		wholePercent = 54 + 12*colors
	}
	return append(costs, s.estimate(whole)*wholePercent/100, s.estimate(difference), s.estimate(sparing)*sparingPercent/100)
}

// try encodes the frame in one way, and keeps the result if it is the best yet.
func (c *compressor) try(how spelling, pace pace) {
	p, box := &c.parser, c.scanner.box
	p.begin(c.spare, len(c.stream.Palette), pace)
	for y := box.Min.Y; y < box.Max.Y; {
		var b band
		b, y = c.scanner.read(y, how)
		p.parse(&b)
	}
	c.spare = p.tokens
	if bits := p.bits(); bits < c.best.bits {
		c.best, c.spare = attempt{how, p.tokens, bits}, c.best.tokens
	}
}
