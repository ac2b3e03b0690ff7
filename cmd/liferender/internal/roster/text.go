package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const largest = 16 << 20

// Encodings returns the names of those in which spreadsheets usually save.
func Encodings() []string {
	return []string{
		"windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254", "windows-1255", "windows-1256",
		"windows-1257", "windows-874", "macintosh", "shift_jis", "gbk", "big5", "euc-kr", "utf-8", "utf-16le",
	}
}

// readText returns a file as UTF-8 with plain line ends. A byte order mark tells its
// encoding, or else the name does. Nothing is guessed, as a wrong guess misspells names.
func readText(r io.Reader, encodingName string) (string, error) {
	given, err := encodingOf(encodingName)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(r, largest+1))
	switch {
	case err != nil:
		return "", err
	case bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("is a spreadsheet's own file; save it as CSV UTF-8")
	case len(data) > largest:
		return "", fmt.Errorf("is larger than %d MiB", largest>>20)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(cmp.Or(given, encoding.Nop).NewDecoder()), data)
	if err != nil {
		return "", err
	}
	if utf8.Valid(data) && utf8.RuneCount(data) < len(data) && !bytes.HasSuffix(data, decoded) {
		return "", fmt.Errorf("is UTF-8, and reading it as %s would misspell its names; give --encoding utf-8", encodingName)
	}
	text := string(decoded)
	for _, change := range [][2]string{{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\ufeff", ""}, {"\x1a", ""}} {
		text = strings.ReplaceAll(text, change[0], change[1])
	}
	// A decoder puts U+FFFD for the bytes that it cannot read, and range does for those of UTF-8.
	for i, c := range text {
		switch {
		case c == 0:
			return "", fmt.Errorf("%s has a zero byte, so is not text; save the list as CSV UTF-8, or if it is UTF-16 give --encoding utf-16le", lineAt(text, i))
		case c != utf8.RuneError:
		case given != nil:
			return "", fmt.Errorf("%s is not %s; save as CSV UTF-8, or give another --encoding", lineAt(text, i), encodingName)
		case !strings.HasPrefix(text[i:], "\ufffd"):
			return "", fmt.Errorf("%s is not Unicode; save as CSV UTF-8, or give --encoding windows-1252 or whichever it is in", lineAt(text, i))
		}
	}
	return text, nil
}

// lineAt shows the line that has a byte of a text.
func lineAt(text string, offset int) string {
	start := max(strings.LastIndexByte(text[:offset], '\n')+1, offset-40)
	line, _, _ := strings.Cut(text[start:], "\n")
	return fmt.Sprintf("line %d, %.60q,", strings.Count(text[:offset], "\n")+1, line)
}
