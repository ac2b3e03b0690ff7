// Package jpeg writes JPEG stills.
package jpeg

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/jpeg"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// defaultQuality leaves no ringing that shows around cells and type.
const defaultQuality = 95

// Check reports whether a JPEG can hold s.
func Check(s codec.Stream) error {
	if s.Transparent {
		return errors.New("JPEG has no transparency: choose a background colour, or write PNG or WebP")
	}
	return nil
}

// NewStill returns a Compressor whose every result is a whole JPEG file, of a
// quality from 1 to 100, or 0 for the default.
func NewStill(s codec.Stream, quality int) codec.Compressor {
	return still{s, cmp.Or(quality, defaultQuality)}
}

type still struct {
	codec.Stream
	quality int
}

func (s still) Compress(dst []byte, _, cur *raster.Image) []byte {
	m, block := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height)), max(s.Block, 1)
	for y := range s.Height {
		from, to := cur.Row(y/block), m.Pix[y*m.Stride:]
		if cur.Depth == raster.TrueColor {
			copy(to, from)
			continue
		}
		for x := range s.Width {
			c := s.Palette[from[x/block]]
			copy(to[4*x:], []byte{c.R, c.G, c.B, c.A})
		}
	}
	file := bytes.NewBuffer(dst[:0])
	_ = jpeg.Encode(file, m, &jpeg.Options{Quality: s.quality}) // it fails only for sides that no canvas has
	return file.Bytes()
}
