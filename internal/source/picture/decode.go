// Package picture reads logos and photographs and turns them into cells.
package picture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"runtime/debug"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/source/picture/svg"
)

// The limits of a picture. The largest phone cameras take 200 megapixels.
const (
	maxPixels   = 250_000_000
	maxSide     = 65535
	maxBytes    = 256 << 20
	maxEmbedded = 50_000_000 // pixels of a picture in an SVG
)

// large is in pixels.
const large = 20_000_000

// Decode reads a picture, or the first frame of an animation, in sRGB, and turns
// it upright as its EXIF data says. It refuses a file of over 256 MiB and, before
// decoding it, a picture of over 250 megapixels or 65,535 pixels a side.
func Decode(r io.Reader) (image.Image, error) { return DecodeWith(r, nil) }

// DecodeWith is Decode, but gives the kinds of picture that need ffmpeg to convert.
func DecodeWith(r io.Reader, convert Converter) (image.Image, error) {
	f, file, err := read(r)
	if err != nil {
		return nil, err
	}
	m, err := f.decode(file, convert)
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	if f.exif != nil {
		m = orientationOf(f.exif(file)).upright(m)
	}
	return m, nil
}

func (f format) decode(file []byte, convert Converter) (m image.Image, err error) {
	if f.name == svgName {
		return svg.Decode(file, embedded)
	}
	for _, d := range f.decoders {
		if m, err = d.first(file); err != nil && !unsupported(err) && f.mend != nil {
			var still error
			if m, still = d.first(f.mend(file)); still == nil || errors.Is(still, fault.ErrTooLarge) {
				err = still
			}
		}
		if err == nil {
			return f.spaceOf(file).inSRGB(m)
		}
		if errors.Is(err, fault.ErrTooLarge) {
			return nil, err
		}
		if !unsupported(err) {
			return nil, fmt.Errorf("cannot read the %s picture (%w); save it again as PNG or JPEG", f.name, err)
		}
	}
	return f.converted(file, convert, err)
}

// embedded opens a picture within an SVG.
func embedded(file []byte) (svg.Raster, error) {
	if size := StatedSize(file); size.X*size.Y > maxEmbedded {
		return svg.Raster{}, fault.TooLarge.Errorf("", "a picture is over the limit of %d megapixels; scale it down", maxEmbedded/1_000_000)
	}
	m, err := Decode(bytes.NewReader(file))
	if err != nil {
		return svg.Raster{}, err
	}
	return svg.Raster{Size: m.Bounds().Size(), Scaled: func(size image.Point) *image.RGBA { return Scaled(m, m.Bounds(), size) }}, nil
}

func (f format) spaceOf(file []byte) space {
	if f.space == nil {
		return space{}
	}
	return f.space(file)
}

// first returns the first frame of a file, on its canvas.
func (d decoder) first(file []byte) (image.Image, error) {
	canvas, err := d.measure(file)
	if err != nil {
		return nil, err
	}
	still, offset := firstWebPFrame(file)
	if _, err := d.measure(still); err != nil {
		return nil, err
	}
	if canvas.Dx()*canvas.Dy() > large {
		// A decoder can take several times the picture, to which no garbage should be added.
		debug.FreeOSMemory()
		defer debug.FreeOSMemory()
	}
	m, err := d.decode(bytes.NewReader(still))
	if err != nil {
		return nil, err
	}
	// The first frame of an animation may leave part of the canvas clear.
	if frame := m.Bounds().Add(offset); frame != canvas {
		whole := image.NewNRGBA(canvas)
		draw.Draw(whole, frame, m, m.Bounds().Min, draw.Src)
		m = whole
	}
	return m, nil
}

// measure returns the bounds that the header of file gives, and an error unless
// they are within the limits.
func (d decoder) measure(file []byte) (image.Rectangle, error) {
	config, err := d.config(bytes.NewReader(file))
	if err != nil {
		return image.Rectangle{}, err
	}
	size := image.Pt(config.Width, config.Height)
	return image.Rectangle{Max: size}, checkSize(size)
}

// StatedSize returns the pixels that decoding a file would take, if its header
// tells. For an SVG or what ffmpeg reads, they are bounded anyway.
func StatedSize(file []byte) image.Point {
	f, _ := formatOf(file[:min(len(file), HeadSize)])
	if f.mend != nil {
		file = f.mend(file)
	}
	for _, d := range f.decoders {
		if canvas, err := d.measure(file); !unsupported(err) {
			return canvas.Max
		}
	}
	return image.Point{}
}

// read returns all of r, but only if it begins like a picture.
func read(r io.Reader) (format, []byte, error) {
	const use = "use a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG"
	buffered := bufio.NewReaderSize(r, HeadSize)
	head, err := buffered.Peek(HeadSize)
	f, ok := formatOf(head)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return f, nil, err
	case len(head) == 0:
		return f, nil, fault.Input.Errorf("", "the picture is an empty file; %s", use)
	case !ok:
		return f, nil, fault.Input.Errorf("", "not a picture; %s", use)
	}
	file, err := io.ReadAll(io.LimitReader(buffered, maxBytes+1))
	if len(file) > maxBytes {
		return f, nil, fault.TooLarge.Errorf("", "the picture's file is larger than %d MiB; scale it down", maxBytes>>20)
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
