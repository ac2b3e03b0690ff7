package patfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/liferender/liferender/internal/base/bytesize"
	"github.com/liferender/liferender/internal/base/fault"
)

const (
	// sniffLength is how much of a file's start is searched for signs of its kind.
	sniffLength = 1024
	// leastTextLimit is how much text is read however low the memory limit.
	leastTextLimit = 1 << 20
)

// load returns the bytes of a text file of at most limit bytes, unpacked.
func load(r io.Reader, limit int64) ([]byte, error) {
	buffered := bufio.NewReaderSize(asUTF8(r), sniffLength)
	head, err := buffered.Peek(sniffLength)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	packed := bytes.HasPrefix(head, []byte("\x1f\x8b"))
	if !packed {
		if err := checkText(head); err != nil {
			return nil, err
		}
	}
	raw, err := readAtMost(buffered, limit)
	if err != nil || !packed {
		return raw, err
	}
	return unpack(raw, limit)
}

// asUTF8 follows a byte order mark, and passes on unchanged what has none. It also
// remembers the end of r, which a terminal would otherwise have to give twice.
func asUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(text)) > limit {
		return nil, fault.Memory.Errorf("max-memory", "more than %s of text, the most that --max-memory allows; raise it if this is a pattern", bytesize.FormatBinary(limit))
	}
	return text, err
}

func unpack(packed []byte, limit int64) (text []byte, err error) {
	// Real patterns seldom pack this well, and bombs pack far better.
	const plausibleRatio = 50
	limit = min(limit, max(limit/8, plausibleRatio*int64(len(packed)), leastTextLimit))
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		text, err = readAtMost(asUTF8(z), limit)
	}
	switch {
	case err == nil:
		return text, checkText(text[:min(len(text), sniffLength)])
	case errors.Is(err, fault.ErrMemory):
		return nil, err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the gzip data ends early; fetch the file again")
	}
	return nil, errors.New("the gzip data is damaged; fetch the file again")
}

const (
	picture = "a picture, not a pattern; use --image to make cells from it"
	archive = "archive, not a pattern; unpack it and open the pattern inside"
	richDoc = "document, not a pattern; save the pattern as plain text"
)

// signatures tell the files that people open by mistake.
var signatures = []struct {
	offset      int
	magic, what string
}{
	{0, "\x89PNG", picture},
	{0, "GIF87a", picture},
	{0, "GIF89a", picture},
	{0, "\xff\xd8\xff", picture},
	{8, "WEBPVP8", picture},
	{0, "II*\x00", picture},
	{0, "MM\x00*", picture},
	{6, "\x00\x00\x00\x00\x36", picture}, // BMP
	{4, "ftyp", "a video or picture, not a pattern"},
	{0, "PK\x03\x04", "a zip " + archive},
	{0, "PK\x05\x06", "a zip " + archive},
	{0, "7z\xbc\xaf", "a 7z " + archive},
	{0, "\xfd7zXZ", "an xz " + archive},
	{4, "1AY&SY", "a bzip2 " + archive},
	{0, "\x28\xb5\x2f\xfd", "a Zstandard " + archive},
	{0, "\x1f\x8b", "a twice-packed gzip " + archive},
	{257, "ustar\x00", "a tar " + archive},
	{257, "ustar  \x00", "a tar " + archive},
	{0, "%PDF-", "a PDF " + richDoc},
	{0, `{\rtf`, "a rich text " + richDoc},
}

// checkText refuses a file whose first bytes show that it is not plain text.
func checkText(head []byte) error {
	for _, s := range signatures {
		if bytes.HasPrefix(head[min(s.offset, len(head)):], []byte(s.magic)) {
			return errors.New(s.what)
		}
	}
	if bytes.IndexByte(head, 0) >= 0 {
		return errors.New("binary data, not a pattern; if it is text, save it as UTF-8")
	}
	return nil
}
