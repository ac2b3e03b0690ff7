// Package picture reads logos and photographs and turns them into cells.
package picture

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"

	"github.com/liferender/liferender/internal/base/fault"
)

// The limits of a picture. The largest phone cameras take 200 megapixels.
const (
	maxPixels = 250_000_000
	maxSide   = 65535
	maxBytes  = 256 << 20
)

// headSize is how many bytes tell the formats apart.
const headSize = 512

type format struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	exif   func(file []byte) []byte // nil if the format has none
}

// Sniff reports whether head, the first 18 or more bytes of a file, begins a
// PNG, JPEG, GIF, WebP or BMP picture.
func Sniff(head []byte) bool {
	_, ok := formatOf(head)
	return ok
}

func formatOf(head []byte) (format, bool) {
	switch {
	case hasAt(head, 0, "\x89PNG\r\n\x1a\n"):
		return format{"PNG", png.DecodeConfig, png.Decode, pngExif}, true
	case hasAt(head, 0, "\xff\xd8\xff"):
		return format{"JPEG", jpeg.DecodeConfig, jpeg.Decode, jpegExif}, true
	case hasAt(head, 0, "GIF87a", "GIF89a"):
		return format{"GIF", gif.DecodeConfig, gif.Decode, nil}, true
	case hasAt(head, 0, "RIFF") && hasAt(head, 8, "WEBP"):
		return format{"WebP", webp.DecodeConfig, webp.Decode, webpExif}, true
	// Text can start with "BM" too, but does not go on with the size of a header.
	case hasAt(head, 0, "BM") && len(head) >= 18 && binary.LittleEndian.Uint32(head[14:]) <= 124:
		return format{"BMP", bmp.DecodeConfig, bmp.Decode, nil}, true
	}
	return format{}, false
}

// hasAt reports whether b has one of the marks at offset.
func hasAt(b []byte, offset int, marks ...string) bool {
	return len(b) >= offset && slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(b[offset:], []byte(mark)) })
}

// refusal explains why a file that begins with head is not read.
func refusal(head []byte) error {
	var name string
	switch {
	case len(head) == 0:
		return errors.New("the picture is an empty file; use a PNG, JPEG, GIF, WebP or BMP")
	case hasAt(head, 4, "ftyp") && bytes.Contains(head[:min(len(head), 32)], []byte("avi")):
		name = "AVIF"
	case hasAt(head, 4, "ftyphei", "ftyphev", "ftypmif1", "ftypmsf1"):
		name = "HEIC"
	case bytes.Contains(head, []byte("<svg")) || bytes.Contains(head, []byte("DOCTYPE svg")):
		name = "SVG"
	case hasAt(head, 0, "II*\x00", "MM\x00*"):
		name = "TIFF"
	case hasAt(head, 0, "%PDF"):
		name = "PDF"
	default:
		return errors.New("not a picture; use a PNG, JPEG, GIF, WebP or BMP")
	}
	return fmt.Errorf("%s pictures are not supported; export it as PNG or JPEG", name)
}

// Decode reads a picture, or the first frame of an animation, and turns it
// upright as its EXIF data says. It refuses a file of over 256 MiB and, before
// decoding it, a picture of over 250 megapixels or 65,535 pixels a side.
func Decode(r io.Reader) (image.Image, error) {
	f, file, err := read(r)
	if err != nil {
		return nil, err
	}
	canvas, err := f.measure(file)
	if err != nil {
		return nil, err
	}
	still, offset := firstWebPFrame(file)
	if _, err := f.measure(still); err != nil {
		return nil, err
	}
	m, err := f.decode(bytes.NewReader(still))
	if err != nil {
		return nil, f.unreadable(err)
	}
	// The first frame of an animation may leave part of the canvas clear.
	if frame := m.Bounds().Add(offset); frame != canvas {
		whole := image.NewNRGBA(canvas)
		draw.Draw(whole, frame, m, m.Bounds().Min, draw.Src)
		m = whole
	}
	if f.exif != nil {
		if o := orientationOf(f.exif(file)); o != (orientation{}) {
			return turned{m, o}, nil
		}
	}
	return m, nil
}

// measure returns the bounds that the header of file gives, if within the limits.
func (f format) measure(file []byte) (image.Rectangle, error) {
	config, err := f.config(bytes.NewReader(file))
	if err != nil {
		return image.Rectangle{}, f.unreadable(err)
	}
	size := image.Pt(config.Width, config.Height)
	return image.Rectangle{Max: size}, checkSize(size)
}

func (f format) unreadable(err error) error {
	return fmt.Errorf("cannot read the %s picture (%w); save it again as PNG or JPEG", f.name, err)
}

// read returns all of r, but only if it begins like a picture.
func read(r io.Reader) (format, []byte, error) {
	buffered := bufio.NewReader(r)
	head, err := buffered.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return format{}, nil, err
	}
	f, ok := formatOf(head)
	if !ok {
		return format{}, nil, refusal(head)
	}
	file, err := io.ReadAll(io.LimitReader(buffered, maxBytes+1))
	if len(file) > maxBytes {
		return format{}, nil, fault.TooLarge.Errorf("", "the picture's file is larger than %d MiB; scale it down", maxBytes>>20)
	}
	return f, file, err
}

func checkSize(size image.Point) error {
	if size.X <= 0 || size.Y <= 0 {
		return errors.New("the picture has no pixels; use another")
	}
	if size.X > maxSide || size.Y > maxSide || size.X*size.Y > maxPixels {
		return fault.TooLarge.Errorf("", "the picture is %dx%d pixels, over the limit of %d megapixels and %d a side; scale it down",
			size.X, size.Y, maxPixels/1_000_000, maxSide)
	}
	return nil
}
