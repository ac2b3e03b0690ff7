package ffmpeg

import (
	"bytes"
	"slices"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// A padder grows frames to the right and downwards with the background colour.
// ffmpeg's own pad filter would drop the last pixel of an odd side, and convert
// the colour with the wrong matrix.
type padder struct {
	next   codec.Compressor // takes the padded frames, and needs no previous one
	stream codec.Stream     // with the padded size
	blank  []byte           // a row of the background
	padded raster.Image
}

func newPadder(next codec.Compressor, s codec.Stream) *padder {
	pixel := make([]byte, s.Depth)
	if s.Depth == raster.TrueColor && len(s.Palette) > 0 {
		c := s.Palette[0]
		pixel = []byte{c.R, c.G, c.B, c.A}
	}
	return &padder{next: next, stream: s, blank: bytes.Repeat(pixel, s.Width)}
}

func (p *padder) Compress(dst []byte, _, cur *raster.Image) []byte {
	m, stride := &p.padded, cur.Stride()
	m.Reset(p.stream.Width, p.stream.Height, cur.Depth)
	for row := range slices.Chunk(cur.Pix, stride) {
		m.Pix = append(append(m.Pix, row...), p.blank[stride:]...)
	}
	m.IDs = append(m.IDs, cur.IDs...)
	if m.Height > cur.Height {
		copy(m.AddRow(), p.blank)
	}
	return p.next.Compress(dst, nil, m)
}
