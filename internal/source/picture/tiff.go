package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"maps"
	"slices"

	"golang.org/x/image/tiff"
)

// The tags of a TIFF, and of EXIF data, which is a TIFF too.
const (
	modelTag       = 262
	orientationTag = 274
	samplesTag     = 277
	planesTag      = 284
	extraTag       = 338
	profileTag     = 34675
)

const rgbModel, cmykModel = 2, 5

// A directory is the first of a TIFF file. Each entry has a tag, a type, a
// count, and a value or its offset.
type directory struct {
	file    []byte
	order   binary.ByteOrder
	entries map[uint16][]byte
}

func directoryOf(file []byte) directory {
	const entrySize = 12
	d := directory{file, binary.BigEndian, map[uint16][]byte{}}
	if len(file) < 8 {
		return d
	}
	if hasAt(file, 0, "II") {
		d.order = binary.LittleEndian
	}
	start := file[min(int(d.order.Uint32(file[4:])), len(file)-2):]
	for n, rest := d.order.Uint16(start), start[2:]; n > 0 && len(rest) >= entrySize; n, rest = n-1, rest[entrySize:] {
		d.entries[d.order.Uint16(rest)] = rest[:entrySize]
	}
	return d
}

// number returns a small one, or 0.
func (d directory) number(tag uint16) uint16 {
	if entry, ok := d.entries[tag]; ok {
		return d.order.Uint16(entry[8:])
	}
	return 0
}

// with returns a copy of the file in which some tags are set to small numbers.
func (d directory) with(numbers map[uint16]uint16) []byte {
	const short = 3
	entries := maps.Clone(d.entries)
	for tag, n := range numbers {
		entries[tag], _ = binary.Append(nil, d.order, struct {
			tag, kind   uint16
			count       uint32
			value, rest uint16
		}{tag, short, 1, n, 0})
	}
	file, _ := binary.Append(slices.Clone(d.file), d.order, uint16(len(entries)))
	d.order.PutUint32(file[4:], uint32(len(d.file)))
	for _, tag := range slices.Sorted(maps.Keys(entries)) {
		file = append(file, entries[tag]...)
	}
	return append(file, 0, 0, 0, 0)
}

func tiffSpace(file []byte) space {
	d := directoryOf(file)
	s := space{printed: d.number(modelTag) == cmykModel}
	if entry, ok := d.entries[profileTag]; ok {
		s.profile = file[min(int(d.order.Uint32(entry[8:])), len(file)):]
	}
	return s
}

// tiffFile returns a file as package tiff can read it. That knows no CMYK, so
// it gets the inks as RGBA, and it would take separate planes for damage.
func tiffFile(r io.Reader) (file io.Reader, inks bool, err error) {
	const premultiplied = 1
	all, err := io.ReadAll(r)
	d := directoryOf(all)
	if d.number(planesTag) == 2 && d.number(samplesTag) > 1 {
		return nil, false, tiff.UnsupportedError("separate planes")
	}
	if inks = d.number(modelTag) == cmykModel && d.number(samplesTag) == 4; inks {
		all = d.with(map[uint16]uint16{modelTag: rgbModel, extraTag: premultiplied})
	}
	return bytes.NewReader(all), inks, err
}

func tiffConfig(r io.Reader) (image.Config, error) {
	file, _, err := tiffFile(r)
	if err != nil {
		return image.Config{}, err
	}
	return tiff.DecodeConfig(file)
}

func decodeTIFF(r io.Reader) (image.Image, error) {
	file, inks, err := tiffFile(r)
	if err != nil {
		return nil, err
	}
	m, err := tiff.Decode(file)
	if err != nil || !inks {
		return m, err
	}
	rgba := copied(m, m.Bounds())
	return &image.CMYK{Pix: rgba.Pix, Stride: rgba.Stride, Rect: rgba.Rect}, nil
}
