package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"iter"
	"slices"
)

// This file finds what the decoders pass over in a file. None of it is
// essential, so a damaged file just has none; its decoder will complain.

const exifMark = "Exif\x00\x00"

// jpegSegments yields what follows a mark, in each segment before the pixels that has it.
func jpegSegments(file []byte, marker byte, mark string) iter.Seq[[]byte] {
	const padding, startOfScan = 0xff, 0xda
	return func(yield func([]byte) bool) {
		for b := file[2:]; len(b) >= 4 && b[0] == 0xff && b[1] != startOfScan; {
			if b[1] == padding {
				b = b[1:]
				continue
			}
			end := 2 + int(binary.BigEndian.Uint16(b[2:]))
			if end < 4 || end > len(b) {
				return
			}
			if content, ok := bytes.CutPrefix(b[4:end], []byte(mark)); ok && b[1] == marker && !yield(content) {
				return
			}
			b = b[end:]
		}
	}
}

func jpegExif(file []byte) []byte {
	const app1 = 0xe1
	for exif := range jpegSegments(file, app1, exifMark) {
		return exif
	}
	return nil
}

// jpegSpace joins the parts of a profile. Each starts with its number, and how many there are.
func jpegSpace(file []byte) (s space) {
	const app2, channelsAt = 0xe2, 5
	for _, kind := range []byte{0xc0, 0xc1, 0xc2, 0xc9, 0xca} {
		for frame := range jpegSegments(file, kind, "") {
			s.printed = hasAt(frame, channelsAt, "\x04")
		}
	}
	for _, part := range slices.SortedFunc(jpegSegments(file, app2, "ICC_PROFILE\x00"), bytes.Compare) {
		s.profile = append(s.profile, part[min(2, len(part)):]...)
	}
	return s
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

// pngContent returns that of the first chunk with the given name.
func pngContent(file []byte, name string) []byte {
	for chunk := range pngChunks(file) {
		if hasAt(chunk, 4, name) {
			return chunk[8 : len(chunk)-4]
		}
	}
	return nil
}

func pngExif(file []byte) []byte { return pngContent(file, "eXIf") }

func pngSpace(file []byte) (s space) {
	const largestProfile = 16 << 20
	_, packed, _ := bytes.Cut(pngContent(file, "iCCP"), []byte{0, 0}) // after its name and its method
	if r, err := zlib.NewReader(bytes.NewReader(packed)); err == nil {
		s.profile, _ = io.ReadAll(io.LimitReader(r, largestProfile))
	}
	if codes := pngContent(file, "cICP"); len(codes) == 4 {
		s.primaries, s.transfer = codes[0], codes[1]
	} else if gamma := pngContent(file, "gAMA"); len(gamma) == 4 && pngContent(file, "sRGB") == nil && !hasAt(gamma, 0, "\x00\x00\x00\x00") {
		s.gamma = 100_000 / float64(binary.BigEndian.Uint32(gamma))
	}
	return s
}

// spaceAfter is for a format that keeps its profile in one piece, so many bytes after a mark.
func spaceAfter(file []byte, mark string, skip int) space {
	if _, rest, _ := bytes.Cut(file, []byte(mark)); len(rest) > skip {
		return space{profile: rest[skip:]}
	}
	return space{}
}

func jpeg2000Space(file []byte) space { return spaceAfter(file, "colr\x02", 2) }

func photoshopSpace(file []byte) space {
	s := spaceAfter(file, "8BIM\x04\x0f\x00\x00", 4)
	s.printed = hasAt(file, 24, "\x00\x04")
	return s
}

func bmpSpace(file []byte) space {
	const header, kindAt, offsetAt = 14, 70, 126
	if !hasAt(file, kindAt, "DEBM") || len(file) < offsetAt+4 { // "embedded", backwards
		return space{}
	}
	return space{profile: file[min(header+int(binary.LittleEndian.Uint32(file[offsetAt:])), len(file)):]}
}
