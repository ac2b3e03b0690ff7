package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// Each of these returns a copy of a file that a decoder has refused, without the
// faults that every viewer forgives. None makes up a pixel.

// mendPNG drops optional chunks with a wrong checksum, and sees to the end chunk.
func mendPNG(file []byte) []byte {
	const optional, end = 0x20, "\x00\x00\x00\x00IEND\xae\x42\x60\x82"
	mended := slices.Clone(file[:pngMarkSize])
	for chunk := range pngChunks(file) {
		sum := len(chunk) - 4
		sound := crc32.ChecksumIEEE(chunk[4:sum]) == binary.BigEndian.Uint32(chunk[sum:])
		if hasAt(chunk, 4, "IEND") {
			break
		}
		if sound || chunk[4]&optional == 0 {
			mended = append(mended, chunk...)
		}
	}
	return append(mended, end...)
}

func mendJPEG(file []byte) []byte {
	return slices.Concat(bytes.TrimSuffix(file, []byte{0xff}), []byte("\xff\xd9"))
}

// mendGIF enlarges the canvas to hold the first frame, as browsers do.
func mendGIF(file []byte) []byte {
	const canvasAt, headerSize, hasPalette, extension, frame = 6, 13, 0x80, 0x21, 0x2c
	file = slices.Clone(file)
	at := headerSize
	if len(file) > at && file[10]&hasPalette != 0 {
		at += 3 * 2 << (file[10] & 7)
	}
	for at < len(file) && file[at] == extension {
		for at += 2; at < len(file) && file[at] != 0; {
			at += 1 + int(file[at])
		}
		at++
	}
	if at+9 > len(file) || file[at] != frame {
		return file
	}
	number := func(at int) int { return int(binary.LittleEndian.Uint16(file[at:])) }
	for _, axis := range []int{0, 2} {
		reach := max(number(canvasAt+axis), number(at+1+axis)+number(at+5+axis))
		binary.LittleEndian.PutUint16(file[canvasAt+axis:], uint16(min(reach, maxSide)))
	}
	return file
}
