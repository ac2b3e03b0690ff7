package raster

import (
	"encoding/binary"
	"image/color"
)

// Pack returns a colour as a pixel: the four bytes of a row in true colour, read with red lowest.
func Pack(c color.NRGBA) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

// Opaque returns the colour of a pixel, whatever its alpha.
func Opaque(pixel uint32) color.NRGBA {
	return color.NRGBA{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16), 0xff}
}

// Expand sets dst to the pixels in a table for some indices.
func Expand(dst, indices []byte, table *[256]uint32) {
	le, src := binary.LittleEndian, indices
	for ; len(src) >= 8 && len(dst) >= 32; dst, src = dst[32:], src[8:] {
		le.PutUint64(dst[0:], uint64(table[src[0]])|uint64(table[src[1]])<<32)
		le.PutUint64(dst[8:], uint64(table[src[2]])|uint64(table[src[3]])<<32)
		le.PutUint64(dst[16:], uint64(table[src[4]])|uint64(table[src[5]])<<32)
		le.PutUint64(dst[24:], uint64(table[src[6]])|uint64(table[src[7]])<<32)
	}
	for x, i := range src {
		le.PutUint32(dst[4*x:], table[i])
	}
}

// Unpremultiplied returns a pixel with its colour divided by its alpha.
func Unpremultiplied(pixel uint32) uint32 {
	a := pixel >> 24
	switch a {
	case 0:
		return 0
	case 0xff:
		return pixel
	case 0xfe: // too near to tell
		return pixel | 0xff<<24
	}
	level := func(shift int) uint32 { return min((pixel>>shift&0xff*0xff+a/2)/a, 0xff) << shift }
	return level(0) | level(8) | level(16) | a<<24
}

// Unpremultiply does so to each of some pixels.
func Unpremultiply(pixels []byte) {
	le := binary.LittleEndian
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		if pixels[3] != 0xff {
			le.PutUint32(pixels, Unpremultiplied(le.Uint32(pixels)))
		}
	}
}
