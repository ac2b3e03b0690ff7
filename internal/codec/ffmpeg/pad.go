package ffmpeg

import (
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A padder grows frames by up to a pixel to the right and downwards. Indexed
// frames get the background. TrueColor names none, so it repeats its edges.
//
// ffmpeg's own pad filter would drop the last pixel of an odd side, and convert
// the colour with the wrong matrix.
type padder struct {
	next          codec.Compressor // takes the padded frames, and needs no previous one
	width, height int
	padded        raster.Image
}

func (p *padder) Compress(dst []byte, _, cur *raster.Image) []byte {
	m := &p.padded
	m.Reset(p.width, cur.Height, cur.Depth)
	m.Map(cur, func(dst, src []byte) {
		if spare := dst[copy(dst, src):]; m.Depth == raster.Indexed {
			clear(spare)
		} else {
			copy(spare, src[len(src)-int(m.Depth):])
		}
	})
	switch m.Height = p.height; {
	case m.Height == cur.Height:
	case m.Depth == raster.Indexed:
		clear(m.AddRow())
	default:
		m.RepeatRow(cur.Height - 1)
	}
	return p.next.Compress(dst, nil, m)
}
