package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// decodeWebP widens the levels of a lossy picture. They have video's narrow
// range, and image.YCbCr takes them for the whole.
func decodeWebP(r io.Reader) (image.Image, error) {
	m, err := webp.Decode(r)
	lossy, _ := m.(*image.YCbCr)
	if withAlpha, ok := m.(*image.NYCbCrA); ok {
		lossy = &withAlpha.YCbCr
	}
	if err == nil && lossy != nil {
		widen(lossy.Y, 16, 0, 219)
		widen(lossy.Cb, 128, 128, 224)
		widen(lossy.Cr, 128, 128, 224)
	}
	return m, err
}

// widen moves the level from to the level to, and stretches a span to 255.
func widen(plane []uint8, from, to, span float64) {
	var wide [256]uint8
	for v := range wide {
		wide[v] = uint8(min(max(to+(float64(v)-from)*0xff/span+0.5, 0), 0xff))
	}
	for i, v := range plane {
		plane[i] = wide[v]
	}
}

const riffHeaderSize = 12

func webpExif(file []byte) []byte {
	return bytes.TrimPrefix(riffChunk(file[riffHeaderSize:], "EXIF"), []byte(exifMark))
}

func webpSpace(file []byte) space { return space{profile: riffChunk(file[riffHeaderSize:], "ICCP")} }

// riffChunk returns the content of the first of chunks with the given name.
func riffChunk(chunks []byte, name string) []byte {
	for len(chunks) >= 8 {
		end := 8 + int(binary.LittleEndian.Uint32(chunks[4:]))
		if end > len(chunks) {
			break
		}
		if hasAt(chunks, 0, name) {
			return chunks[8:end]
		}
		chunks = chunks[min(end+end&1, len(chunks)):]
	}
	return nil
}

// firstWebPFrame returns the first frame of an animated WebP as a still, which
// is all that x/image/webp reads, and its place on the canvas. Any other file
// is returned as it is.
func firstWebPFrame(file []byte) (still []byte, offset image.Point) {
	const frameHeaderSize, alphaFlag = 16, 0x10
	if !hasAt(file, 0, "RIFF") {
		return file, offset
	}
	frame := riffChunk(file[riffHeaderSize:], "ANMF")
	if len(frame) < frameHeaderSize {
		return file, offset
	}
	uint24 := func(b []byte) int { return int(binary.LittleEndian.Uint32(b) & 0xffffff) }
	offset = image.Pt(uint24(frame), uint24(frame[3:])).Mul(2)
	size, chunks := frame[6:12], frame[frameHeaderSize:]
	if hasAt(chunks, 0, "ALPH") {
		chunks = slices.Concat([]byte("VP8X\x0a\x00\x00\x00"), []byte{alphaFlag, 0, 0, 0}, size, chunks)
	}
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(4+len(chunks))), []byte("WEBP"), chunks), offset
}
