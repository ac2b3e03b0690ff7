package gif

import (
	"image"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

type compressor struct {
	transparent bool
	scanner     scanner
	parser      parser
}

// NewCompressor returns a Compressor for Indexed frames.
func NewCompressor(s codec.Stream) codec.Compressor {
	c := &compressor{transparent: s.Transparent}
	c.parser.colors = len(s.Palette)
	return c
}

func (c *compressor) Compress(dst []byte, prev, cur *raster.Image) []byte {
	box := image.Rect(0, 0, cur.Width, cur.Height)
	if prev != nil {
		if box = raster.Changed(prev, cur); box.Empty() {
			return dst[:0]
		}
	}
	if c.transparent && prev != nil {
		if box = raster.Visible(cur); box.Empty() {
			box = image.Rect(0, 0, 1, 1)
		}
	}
	c.parser.begin(c.parser.tokens)
	c.scanner.reset(nil, cur, box)
	for runs := c.scanner.next(); len(runs) > 0; runs = c.scanner.next() {
		c.parser.parse(runs)
	}
	return newFrame(dst, box, c.parser.tokens)
}
