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
	c.scanner.reset(prev, cur, box)
	c.search()
	return newFrame(dst, box, c.best.tokens)
}

// search finds a good encoding of the scanner's box. The fewer runs a frame
// has, the more attempts it can afford, and the more they matter: a small frame
// never fills the table, so a lucky parse saves several per cent.
func (c *compressor) search() {
	const (
		fewRuns      = 12_000
		sparsePixels = 32 // a run
		nearPercent  = 115
	)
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
		c.try(likely, hasty)
		c.try(c.best.how, byRuns)
		c.try(c.best.how, byPixels)
	case least <= box.Dx()*box.Dy()/sparsePixels:
		c.try(likely, hasty)
		c.try(likely, byRuns)
	default:
		c.try(likely, hasty)
	}
	if c.parser.regrets() {
		// Such pictures have little empty space for sparing to spoil.
		if likely = c.best.how; least > fewRuns && near(sparing) {
			likely = sparing
		}
		c.try(likely, restless)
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
	return append(costs, s.estimate(whole), s.estimate(difference), s.estimate(sparing)*sparingPercent/100)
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
