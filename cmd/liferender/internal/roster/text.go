package roster

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const largest = 16 << 20

// readText returns a file as UTF-8 with plain line ends. guessed is true if it was
// taken for Windows-1252, in which a western spreadsheet saves by default.
func readText(r io.Reader) (text string, guessed bool, err error) {
	data, err := io.ReadAll(io.LimitReader(r, largest+1))
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	from := encoding.Nop
	switch {
	case err != nil:
		return "", false, err
	case starts("PK\x03\x04") || starts("\xd0\xcf\x11\xe0"):
		return "", false, errors.New("is a spreadsheet's own file; save it as CSV")
	case len(data) > largest:
		return "", false, fmt.Errorf("is larger than %d MiB", largest>>20)
	case starts("\xfe\xff") || starts("\x00"):
		from = utf.UTF16(utf.BigEndian, utf.UseBOM)
	case starts("\xff\xfe") || len(data) > 1 && data[1] == 0:
		from = utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case !utf8.Valid(data):
		from, guessed = charmap.Windows1252, true
	}
	if data, err = from.NewDecoder().Bytes(data); err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", false, errors.New("is not text; give a CSV file, or a name on each line")
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\ufeff", "", "\x1a", "").Replace(string(data)), guessed, nil
}

// tidy returns a field as its reader sees it in a spreadsheet, on one line.
func tidy(field string) string {
	field = strings.TrimFunc(field, func(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' })
	// This is how a spreadsheet is made to keep leading zeros.
	if inner, ok := strings.CutPrefix(field, `="`); ok && strings.HasSuffix(inner, `"`) {
		field = inner[:len(inner)-1]
	}
	return norm.NFC.String(strings.Join(strings.Fields(field), " "))
}
