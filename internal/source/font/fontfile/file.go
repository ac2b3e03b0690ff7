// Package fontfile reads font files, finds the installed ones, and shapes text
// with them. It knows nothing of cells.
package fontfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	ot "github.com/go-text/typesetting/font/opentype"
)

// ErrDamaged is the error for a font that cannot be read.
var ErrDamaged = errors.New("the font is damaged, or of a kind that is not supported; use another TTF, OTF, TTC or WOFF file")

// Parse returns the first face of a TTF, OTF, TTC or WOFF file, or with a name
// the one that [pick] finds. The face keeps data, which must not change afterwards.
func Parse(data []byte, name string) (_ *Face, err error) {
	defer Survive(&err)
	if !Sniff(data) {
		return nil, errors.New("not a font; use a TTF, OTF, TTC or WOFF file")
	}
	switch string(data[:4]) {
	case "wOFF":
		if data, err = unpackWOFF(data); err != nil {
			return nil, err
		}
	case "wOF2":
		return nil, errors.New("WOFF2 is not supported; use the font's TTF, OTF or WOFF file, or convert it with woff2_decompress")
	}
	faces, err := facesOf(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
	if err != nil {
		return nil, err
	}
	return pick(faces, name)
}

// Sniff reports whether a file begins as a font does. Text may start with "true" too, but
// has no zero after it, as the count of a font's tables has.
func Sniff(head []byte) bool {
	return slices.ContainsFunc([]string{"\x00\x01\x00\x00", "true\x00", "OTTO\x00", "ttcf", "wOFF", "wOF2"}, func(start string) bool {
		return bytes.HasPrefix(head, []byte(start))
	})
}

// Survive, when deferred, turns a panic into ErrDamaged: fonts come from
// anywhere, and their parsers do not check every offset.
func Survive(err *error) {
	if recover() != nil {
		*err = ErrDamaged
	}
}

// facesOf returns the faces of a file, as far as they are whole, and at least one.
func facesOf(file *io.SectionReader) (faces []*Face, err error) {
	defer Survive(&err)
	if !isWhole(file, 0) {
		return nil, ErrDamaged
	}
	loaders, err := ot.NewLoaders(file)
	if err != nil {
		return nil, ErrDamaged
	}
	for i, loader := range loaders {
		if !isWhole(file, i) {
			break
		}
		faces = append(faces, newFace(loader, nil).regular())
	}
	return faces, nil
}

// The sizes of a font's header, and of the record of each table after it.
const headerSize, recordSize = 12, 16

// isWhole reports whether a file holds all the tables that one of its faces
// promises. A parser would not notice a download cut short until it came to
// some glyph, and would allocate whatever a record says.
func isWhole(file *io.SectionReader, index int) bool {
	var start int64
	if string(readAt(file, 0, 4)) == "ttcf" {
		offset := readAt(file, headerSize+4*int64(index), 4)
		if offset == nil {
			return false
		}
		start = int64(binary.BigEndian.Uint32(offset))
	}
	header := readAt(file, start, headerSize)
	if header == nil || string(header[:4]) == "wOFF" {
		return false
	}
	records := readAt(file, start+headerSize, recordSize*int(binary.BigEndian.Uint16(header[4:])))
	for record := range slices.Chunk(records, recordSize) {
		if int64(binary.BigEndian.Uint32(record[8:]))+int64(binary.BigEndian.Uint32(record[12:])) > file.Size() {
			return false
		}
	}
	return len(records) > 0
}

// readAt returns n bytes of file, or nil.
func readAt(file io.ReaderAt, offset int64, n int) []byte {
	b := make([]byte, n)
	if got, _ := file.ReadAt(b, offset); got < n {
		return nil
	}
	return b
}

// unpackWOFF returns the font that a WOFF file holds in compressed form.
func unpackWOFF(data []byte) ([]byte, error) {
	const woffHeader, woffRecord, largest = 44, 20, 256 << 20
	loader, err := ot.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, ErrDamaged
	}
	var total int64
	for record := range slices.Chunk(data[woffHeader:][:woffRecord*int(binary.BigEndian.Uint16(data[12:]))], woffRecord) {
		total += int64(max(binary.BigEndian.Uint32(record[8:]), binary.BigEndian.Uint32(record[12:])))
	}
	if total > largest {
		return nil, ErrDamaged
	}
	var tables []ot.Table
	for _, tag := range loader.Tables() {
		content, err := loader.RawTable(tag)
		if err != nil {
			return nil, ErrDamaged
		}
		tables = append(tables, ot.Table{Tag: tag, Content: content})
	}
	return ot.WriteTTF(tables), nil
}
