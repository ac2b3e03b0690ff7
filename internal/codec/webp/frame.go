package webp

import (
	"encoding/binary"
	"image"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A compressed frame is a whole ANMF chunk whose delay is still to be set, or
// nothing at all if it equals the frame before. These are offsets in it.
const (
	delayOffset = 20
	vp8lOffset  = 32
)

// The ways in which a frame meets the canvas.
const (
	blend   = 0 // leave what is under a transparent pixel
	replace = 2 // overwrite the pixels, alpha included
)

// NewCompressor returns a Compressor of WebP frames, for a stream that has
// passed [Check].
func NewCompressor(s codec.Stream) codec.Compressor {
	c := &compressor{patcher: raster.Patcher{Unchanged: byte(len(s.Palette)), Transparent: s.Transparent}}
	copy(c.encoder.colors[:], s.Palette)
	return c
}

type compressor struct {
	patcher raster.Patcher
	encoder encoder
}

func (c *compressor) Compress(dst []byte, prev, cur *raster.Image) []byte {
	r := image.Rect(0, 0, cur.Width, cur.Height)
	if prev != nil {
		if r = raster.Changed(prev, cur); r.Empty() {
			return dst[:0]
		}
		r.Min.X, r.Min.Y = r.Min.X&^1, r.Min.Y&^1 // offsets are stored halved
	}
	m, blended := c.patcher.Patch(prev, cur, r)
	if blended {
		return c.encode(dst, m, r.Min, blend)
	}
	return c.encode(dst, m, r.Min, replace)
}

func (c *compressor) encode(dst []byte, m *raster.Image, at image.Point, method byte) []byte {
	dst = appendChunkHeader(dst[:0], "ANMF", 0)
	dst = append(appendUint24s(dst, at.X/2, at.Y/2, m.Width-1, m.Height-1, 0), method)
	dst = c.encoder.encode(appendChunkHeader(dst, "VP8L", 0), m)
	binary.LittleEndian.PutUint32(dst[vp8lOffset-4:], uint32(len(dst)-vp8lOffset))
	if len(dst)%2 == 1 {
		dst = append(dst, 0)
	}
	binary.LittleEndian.PutUint32(dst[4:], uint32(len(dst)-8))
	return dst
}

func setDelay(frame []byte, milliseconds int) {
	appendUint24s(frame[:delayOffset], milliseconds)
}

// hasAlpha returns the bit that follows the size in the frame's VP8L header.
func hasAlpha(frame []byte) bool { return frame[vp8lOffset+4]&0x10 != 0 }
