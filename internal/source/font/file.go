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
	file := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	// sfnt would not notice a download cut short until it came to some glyph.
	if _, _, ok := directory(file); !ok {
		return nil, errDamaged
	}
	return load(file, 0)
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

// The sizes of a font's header, and of the record of each table after it.
const headerSize, recordSize = 12, 16

// directory returns the header and the table records of the first font in a
// file, and whether the file holds all that they promise.
func directory(file *io.SectionReader) (header []byte, records [][]byte, ok bool) {
	var start uint32
	if head := readAt(file, 0, 16); len(head) == 16 && string(head[:4]) == "ttcf" {
		start = binary.BigEndian.Uint32(head[12:])
	}
	if header = readAt(file, start, headerSize); len(header) < headerSize {
		return nil, nil, false
	}
	size := recordSize * uint32(binary.BigEndian.Uint16(header[4:]))
	all := readAt(file, start+headerSize, size)
	if len(all) < int(size) {
		return nil, nil, false
	}
	records = slices.Collect(slices.Chunk(all, recordSize))
	return header, records, !slices.ContainsFunc(records, func(record []byte) bool {
		offset, length := extentOf(record)
		return int64(offset)+int64(length) > file.Size()
	})
}

func extentOf(record []byte) (offset, length uint32) {
	return binary.BigEndian.Uint32(record[8:]), binary.BigEndian.Uint32(record[12:])
}

// readAt returns n bytes of file, or as many of them as can be read.
func readAt(file io.ReaderAt, offset, n uint32) []byte {
	b := make([]byte, n)
	got, _ := file.ReadAt(b, int64(offset))
	return b[:got]
}

// repack copies the first font of a file with only the tables that drawing
// needs, in order and aligned. sfnt is strict about all three, and fonts in
// wide use, such as WenQuanYi Micro Hei, are not. A damaged file gives nil.
func repack(file *io.SectionReader) []byte {
	header, all, ok := directory(file)
	if !ok {
		return nil
	}
	var kept [][]byte
	for _, tag := range []string{"CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"} {
		if i := slices.IndexFunc(all, func(record []byte) bool { return string(record[:4]) == tag }); i >= 0 {
			kept = append(kept, all[i])
		}
	}
	binary.BigEndian.PutUint16(header[4:], uint16(len(kept)))
	packed := append(header, make([]byte, recordSize*len(kept))...)
	for i, record := range kept {
		offset, length := extentOf(record)
		binary.BigEndian.PutUint32(record[8:], uint32(len(packed)))
		copy(packed[headerSize+recordSize*i:], record)
		packed = append(append(packed, readAt(file, offset, length)...), make([]byte, -length&3)...)
	}
	return packed
}
