package ffmpeg

import (
	"slices"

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
	cur.Store()
	m, stride := &p.padded, cur.Stride()
	m.Reset(p.width, p.height, cur.Depth)
	for row := range slices.Chunk(cur.Pix, stride) {
		m.Pix = append(m.Pix, row...)
		switch {
		case m.Width == cur.Width:
		case m.Depth == raster.Indexed:
			m.Pix = append(m.Pix, 0)
		default:
			m.Pix = append(m.Pix, row[stride-int(m.Depth):]...)
		}
	}
	m.IDs = append(m.IDs, cur.IDs...)
	switch {
	case m.Height == cur.Height:
	case m.Depth == raster.Indexed:
		clear(m.AddRow())
	default:
		m.RepeatRow(cur.Height - 1)
	}
	return p.next.Compress(dst, nil, m)
}
