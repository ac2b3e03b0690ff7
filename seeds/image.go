package seeds

import (
	"cmp"
	"image"
	"io"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/picture"
)

// glance is how long a picture or a word takes to recognise.
const glance = 1200 * time.Millisecond

// ImageOptions adjust Image. The zero value chooses everything.
type ImageOptions struct {
	// Width is in cells, up to 4096. The default is about 120, or a cell for
	// each pixel of a small picture.
	Width int
	// Threshold is the brightness, from 0 for black to 1 for white, that parts
	// the subject from the background. With 0 it is found from the picture.
	Threshold float64
	// Dither shows shades as densities of cells.
	Dither bool
	// Invert exchanges live and dead cells.
	Invert bool
	// Compact, for a card, crops the picture to its subject. Width is then that
	// of the subject, by default about 56 cells, and up to 1,400 in all.
	Compact bool
}

// Image returns the subject of m as live cells, whether it is dark on light,
// light on dark, or on a transparent background. The seed keeps their colours,
// for cards and for frames.ColorByLineage.
func Image(m image.Image, o ImageOptions) (*Seed, error) {
	if err := cmp.Or(
		fault.Range("image-width", o.Width, 0, picture.MaxWidth),
		fault.Range("threshold", o.Threshold, 0, 1),
	); err != nil {
		return nil, err
	}
	if m == nil {
		return nil, fault.Input.Errorf("", "the image is nil")
	}
	live, colors, err := picture.Cells(m, picture.Options(o))
	if err != nil {
		return nil, fault.Input.Default(err)
	}
	p := drawn(live, colors.Rect, "image")
	p.Colors, p.Reading = cells.Colors{colors}, glance
	return wrap(p), nil
}

// ReadImage reads a PNG, JPEG, GIF, WebP, BMP, TIFF or SVG picture, upright and in
// sRGB. An SVG has 1,024 pixels along its longer side, and stays sharp at whatever
// size package frames shows it. An error matches frames.ErrInput or
// frames.ErrTooLarge, unless it is the reader's own.
func ReadImage(r io.Reader) (image.Image, error) {
	if r == nil {
		return nil, fault.Input.Errorf("", "the reader is nil")
	}
	return picture.Decode(r)
}
