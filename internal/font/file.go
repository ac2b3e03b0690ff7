package font

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"golang.org/x/image/font/sfnt"
)

var errDamaged = errors.New("the font is damaged, or of a kind that is not supported; use another TTF, OTF or TTC file")

// Parse reads a TrueType or OpenType font (TTF, OTF), or the first font of a
// collection (TTC). The font keeps data, which must not change afterwards.
func Parse(data []byte) (*Font, error) {
	switch string(data[:min(len(data), 4)]) {
	case "\x00\x01\x00\x00", "true", "OTTO", "ttcf":
	case "wOFF", "wOF2":
		return nil, errors.New("WOFF web fonts are not supported; use the font's TTF or OTF file")
	default:
		return nil, errors.New("not a font; use a TTF, OTF or TTC file")
	}
	return load(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), 0)
}

// embedded returns a font that is compiled in, and so known to be sound.
func embedded(ttf []byte) typeface {
	f, err := sfnt.Parse(ttf)
	if err != nil {
		panic("font: " + err.Error())
	}
	return newOutline(f, goFontSize)
}

// load opens the font at the given index of a file, which it goes on reading.
func load(file *io.SectionReader, index int) (_ *Font, err error) {
	defer survive(&err)
	collection, err := sfnt.ParseCollectionReaderAt(file)
	if err != nil {
		return nil, errDamaged
	}
	if index >= collection.NumFonts() {
		return nil, io.EOF
	}
	f, err := collection.Font(index)
	if err != nil && index == 0 {
		f, err = sfnt.Parse(repack(file))
	}
	if err != nil {
		return nil, errDamaged
	}
	name, _ := f.Name(nil, sfnt.NameIDFamily) // only messages need it
	return &Font{name, newOutline(f, otherFontSize)}, nil
}

// survive, when deferred, turns a panic into errDamaged: fonts come from
// anywhere, and sfnt does not check every offset in them.
func survive(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
}

// repack copies the first font of a file with only the tables that drawing
// needs, in order and aligned. sfnt is strict about all three, and fonts in
// wide use, such as WenQuanYi Micro Hei, are not. A short file gives nil.
func repack(file *io.SectionReader) []byte {
	const headerSize, recordSize = 12, 16
	read := func(offset, n uint32) []byte {
		if int64(offset)+int64(n) > file.Size() {
			return nil
		}
		b, _ := io.ReadAll(io.NewSectionReader(file, int64(offset), int64(n))) // sfnt refuses what is cut short
		return b
	}
	big, start := binary.BigEndian, uint32(0)
	if head := read(0, 16); bytes.HasPrefix(head, []byte("ttcf")) {
		start = big.Uint32(head[12:])
	}
	header := read(start, headerSize)
	if len(header) < headerSize {
		return nil
	}
	directory := read(start+headerSize, recordSize*uint32(big.Uint16(header[4:])))
	var records [][]byte
	for _, tag := range []string{"CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"} {
		for record := range slices.Chunk(directory, recordSize) {
			if len(record) == recordSize && string(record[:4]) == tag {
				records = append(records, record)
				break
			}
		}
	}
	big.PutUint16(header[4:], uint16(len(records)))
	packed := append(header, make([]byte, recordSize*len(records))...)
	for i, record := range records {
		table := read(big.Uint32(record[8:]), big.Uint32(record[12:]))
		big.PutUint32(record[8:], uint32(len(packed)))
		copy(packed[headerSize+recordSize*i:], record)
		packed = append(append(packed, table...), make([]byte, -len(table)&3)...)
	}
	return packed
}
