// Package png writes PNG stills and animated PNG (APNG), one frame at a time.
//
// It deflates cells by rows and runs, since klauspost/compress alone takes 3.7 times
// the CPU on a 1080p soup.
package png

import (
	"encoding/binary"
	"hash/crc32"
	"image/color"

	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/raster"
)

// NewStill returns a Compressor whose every result is a whole PNG file:
// paletted, RGB or RGBA, as the stream needs. It ignores the previous frame.
func NewStill(s codec.Stream) codec.Compressor {
	c := &still{header: appendHeader(nil, s, s.Palette)}
	c.deflater.general.keepAlpha, c.deflater.general.smooth = s.Transparent, s.Slack > 0 && s.Depth == raster.TrueColor
	return c
}

type still struct {
	header   []byte
	deflater deflater
}

func (c *still) Compress(dst []byte, _, cur *raster.Image) []byte {
	dst = append(dst[:0], c.header...)
	dst = endChunk(c.deflater.deflate(beginChunk(dst, "IDAT"), cur), len(dst))
	return appendChunk(dst, "IEND", nil)
}

// Colour types.
const (
	rgb      = 2
	paletted = 3
	rgba     = 6
)

// Row filters. A row that repeats the one above is all zeros under filterUp.
const (
	filterNone = 0
	filterUp   = 2
)

// appendHeader appends the signature and the chunks that describe the pixels.
func appendHeader(dst []byte, s codec.Stream, palette []color.NRGBA) []byte {
	colorType := byte(rgb)
	if s.Depth == raster.Indexed {
		colorType = paletted
	} else if s.Transparent {
		colorType = rgba
	}
	dst = append(dst, "\x89PNG\r\n\x1a\n"...)
	dst = appendChunk(dst, "IHDR", append(appendInts(nil, s.Width, s.Height), 8, colorType, 0, 0, 0))
	if colorType != paletted {
		return dst
	}
	var colors, alphas []byte
	for _, c := range palette {
		colors, alphas = append(colors, c.R, c.G, c.B), append(alphas, c.A)
	}
	dst = appendChunk(dst, "PLTE", colors)
	for len(alphas) > 0 && alphas[len(alphas)-1] == 0xff {
		alphas = alphas[:len(alphas)-1]
	}
	if len(alphas) > 0 {
		dst = appendChunk(dst, "tRNS", alphas)
	}
	return dst
}

func appendChunk(dst []byte, name string, data []byte) []byte {
	return endChunk(append(beginChunk(dst, name), data...), len(dst))
}

// beginChunk appends the start of a chunk whose length is not known yet.
func beginChunk(dst []byte, name string) []byte {
	return append(append(dst, 0, 0, 0, 0), name...)
}

// endChunk completes the chunk that was begun at dst[start].
func endChunk(dst []byte, start int) []byte {
	binary.BigEndian.PutUint32(dst[start:], uint32(len(dst)-start-8))
	return binary.BigEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start+4:]))
}

// appendInts appends each value as 32 bits.
func appendInts(dst []byte, values ...int) []byte {
	for _, v := range values {
		dst = binary.BigEndian.AppendUint32(dst, uint32(v))
	}
	return dst
}
