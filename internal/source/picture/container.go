package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// This file finds what the decoders pass over in a file. None of it is
// essential, so a damaged file just has none; its decoder will complain.

const exifMark = "Exif\x00\x00"

// jpegExif returns the EXIF data among the segments before the pixels.
func jpegExif(file []byte) []byte {
	const padding, app1, startOfScan = 0xff, 0xe1, 0xda
	for b := file[2:]; len(b) >= 4 && b[0] == 0xff && b[1] != startOfScan; {
		if b[1] == padding {
			b = b[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(b[2:]))
		if end < 4 || end > len(b) {
			break
		}
		if exif, ok := bytes.CutPrefix(b[4:end], []byte(exifMark)); ok && b[1] == app1 {
			return exif
		}
		b = b[end:]
	}
	return nil
}

func pngExif(file []byte) []byte {
	const framing = 12 // length, name and checksum
	for b := file[8:]; len(b) >= framing; {
		n := int(binary.BigEndian.Uint32(b))
		if n > len(b)-framing {
			break
		}
		if hasAt(b, 4, "eXIf") {
			return b[8 : 8+n]
		}
		b = b[framing+n:]
	}
	return nil
}

const riffHeaderSize = 12

func webpExif(file []byte) []byte {
	return bytes.TrimPrefix(riffChunk(file[riffHeaderSize:], "EXIF"), []byte(exifMark))
}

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
