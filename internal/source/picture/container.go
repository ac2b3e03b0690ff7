package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"iter"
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

const pngMarkSize = 8

// pngChunks yields each whole chunk, with its length, name and checksum.
func pngChunks(file []byte) iter.Seq[[]byte] {
	const framing = 12
	return func(yield func([]byte) bool) {
		for b := file[pngMarkSize:]; len(b) >= framing; {
			n := int(binary.BigEndian.Uint32(b))
			if n > len(b)-framing || !yield(b[:framing+n]) {
				return
			}
			b = b[framing+n:]
		}
	}
}

func pngExif(file []byte) []byte {
	for chunk := range pngChunks(file) {
		if hasAt(chunk, 4, "eXIf") {
			return chunk[8 : len(chunk)-4]
		}
	}
	return nil
}

// tiffTag returns a small number from the first directory of a TIFF file, or 0.
func tiffTag(file []byte, tag uint16) uint16 {
	const entrySize = 12
	if len(file) < 8 {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if hasAt(file, 0, "II") {
		order = binary.LittleEndian
	}
	directory := file[min(int(order.Uint32(file[4:])), len(file)-2):]
	entries := directory[2:]
	for n := order.Uint16(directory); n > 0 && len(entries) >= entrySize; n, entries = n-1, entries[entrySize:] {
		if order.Uint16(entries) == tag {
			return order.Uint16(entries[8:])
		}
	}
	return 0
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
