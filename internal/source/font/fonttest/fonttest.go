// Package fonttest finds and builds font files for tests.
package fonttest

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
)

// Path returns where Debian has installed the font file with the given name.
// Without it the test is skipped, or fails under CI=true.
func Path(tb testing.TB, name string) (found string) {
	tb.Helper()
	for _, folder := range []string{"/usr/share/fonts", "/usr/share/texmf/fonts/opentype"} {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { // a folder may be absent
			if filepath.Base(path) == name {
				found = path
			}
			return nil
		})
	}
	if found == "" {
		testenv.Missing(tb, "the font "+name+" is not installed")
	}
	return found
}

// Installed returns the content of the file at Path.
func Installed(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Folder returns a temporary folder with the given files.
func Folder(tb testing.TB, files map[string][]byte) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			tb.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// Bytes writes values as a font does: a string as it is, an int in 16 bits, and
// any other in its own size.
func Bytes(values ...any) (b []byte) {
	for _, v := range values {
		switch typed := v.(type) {
		case string:
			v = []byte(typed)
		case int:
			v = uint16(typed)
		}
		var err error
		if b, err = binary.Append(b, binary.BigEndian, v); err != nil {
			panic(err)
		}
	}
	return b
}

// Tables returns the tables of a TTF file by their tags.
func Tables(ttf []byte) map[string][]byte {
	tables := map[string][]byte{}
	for record := range slices.Chunk(ttf[12:][:16*int(binary.BigEndian.Uint16(ttf[4:]))], 16) {
		tables[string(record[:4])] = ttf[binary.BigEndian.Uint32(record[8:]):][:binary.BigEndian.Uint32(record[12:])]
	}
	return tables
}

// write returns a font that is to lie at an offset in its file.
func write(tables map[string][]byte, offset int) []byte {
	head, body := Bytes(1, 0, len(tables), 0, 0, 0), []byte{}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		head = append(head, Bytes(tag, uint32(0), uint32(offset+12+16*len(tables)+len(body)), uint32(len(tables[tag])))...)
		body = slices.Concat(body, tables[tag], make([]byte, -len(tables[tag])&3))
	}
	return append(head, body...)
}

// With returns a TTF file with some tables added or replaced.
func With(ttf []byte, changed map[string][]byte) []byte {
	tables := Tables(ttf)
	maps.Copy(tables, changed)
	return write(tables, 0)
}

// Collection returns TTF files as a TTC file, with a gap of some bytes before them.
func Collection(gap int, fonts ...[]byte) []byte {
	head, body := Bytes("ttcf", 1, 0, uint32(len(fonts))), make([]byte, gap)
	for _, ttf := range fonts {
		offset := 12 + 4*len(fonts) + len(body)
		head, body = append(head, Bytes(uint32(offset))...), append(body, write(Tables(ttf), offset)...)
	}
	return append(head, body...)
}

// WOFF returns a TTF file as a WOFF file.
func WOFF(ttf []byte) []byte {
	tables := Tables(ttf)
	head, body := Bytes("wOFF", 1, 0, uint32(0), len(tables), make([]byte, 30)), []byte{}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, _ = w.Write(tables[tag]) // a buffer takes everything
		w.Close()
		stored := tables[tag]
		if packed.Len() < len(stored) {
			stored = packed.Bytes()
		}
		head = append(head, Bytes(tag, uint32(44+20*len(tables)+len(body)), uint32(len(stored)), uint32(len(tables[tag])), uint32(0))...)
		body = append(body, stored...)
	}
	return append(head, body...)
}
