package png

import (
	"image"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A compressed APNG frame is its width, height, x and y as fcTL holds them,
// one of these blend operations, and then its zlib stream.
const (
	blendSource = 0 // replace the pixels, alpha included
	blendOver   = 1 // leave what is under a transparent pixel

	regionSize = 16
)

// NewCompressor returns a Compressor of APNG frames, for a stream that has
// passed [Check].
func NewCompressor(s codec.Stream) codec.Compressor {
	return &compressor{patcher: raster.Patcher{Unchanged: byte(len(s.Palette)), Transparent: s.Transparent}}
}

type compressor struct {
	patcher  raster.Patcher
	deflater deflater
}

func (c *compressor) Compress(dst []byte, prev, cur *raster.Image) []byte {
	if prev == nil {
		return c.encode(dst, cur, image.Point{}, blendSource)
	}
	r := raster.Changed(prev, cur)
	if r.Empty() {
		// The header has promised this frame, and a frame cannot be empty.
		r = image.Rect(0, 0, 1, 1)
	}
	m, blended := c.patcher.Patch(prev, cur, r)
	if blended {
		return c.encode(dst, m, r.Min, blendOver)
	}
	return c.encode(dst, m, r.Min, blendSource)
}

func (c *compressor) encode(dst []byte, m *raster.Image, at image.Point, blend byte) []byte {
	dst = appendInts(dst[:0], m.Width, m.Height, at.X, at.Y)
	return c.deflater.deflate(append(dst, blend), m)
}
