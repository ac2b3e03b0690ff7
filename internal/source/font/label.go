package font

import (
	"fmt"
	"image"
	"math"
	"strings"
)

// The limits of a label, in pixels.
const (
	maxLabelSize = 2000
	maxLabelArea = 64 << 20
)

// A label's proportions, as shares of its size. There is room for an accent on
// a capital, and for descenders.
const (
	LabelCapital  = 1456.0 / 2048
	labelBaseline = 1.0
	labelHeight   = 1.3
)

// ColorLabel returns text as one smooth line in f, or if that is nil in Roboto Medium.
// pixels is the font size (the em), from 1 to 2000. Line breaks count as spaces.
//
// The mask starts at 0,0, and its height depends on pixels alone. All digits
// are equally wide, so a counter stands still. Blank text gives an empty mask
// of that height. Emoji are apart, in their colours, in a picture as large as
// the mask. The picture is nil if there are none.
func ColorLabel(text string, f *Font, pixels float64) (*image.Alpha, *image.RGBA, error) {
	line, pen, r, err := setLabel(text, f, pixels)
	if err != nil {
		return nil, nil, err
	}
	return line.Mask(pen, r), line.Emoji(pen, r), nil
}

// LabelWidth returns that of the mask of ColorLabel.
func LabelWidth(text string, f *Font, pixels float64) (float64, error) {
	_, _, r, err := setLabel(text, f, pixels)
	return float64(r.Dx()), err
}

func setLabel(text string, f *Font, pixels float64) (line *Line, pen Pen, r image.Rectangle, err error) {
	if !(pixels >= 1 && pixels <= maxLabelSize) {
		return nil, pen, r, fmt.Errorf("label size %v is out of range; use 1 to %d pixels", pixels, maxLabelSize)
	}
	if text, err = clean(text); err != nil {
		return nil, pen, r, err
	}
	shaped, err := Shape(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' }), " "), f)
	if err != nil {
		return nil, pen, r, err
	}
	line = newLine(shaped.words)
	// Stacked marks and deep tails move the line, or shrink it, to stay whole.
	height := math.Ceil(labelHeight * pixels)
	pen.Size = min(LabelCapital*pixels, height/(line.Ascent+line.Descent))
	pen.Y = max(min(math.Round(labelBaseline*pixels), height-line.Descent*pen.Size), line.Ascent*pen.Size)
	if r = image.Rect(0, 0, int(math.Ceil(line.Width*pen.Size)), int(height)); r.Dx()*r.Dy() > maxLabelArea {
		return nil, pen, r, fmt.Errorf("the label would be %dx%d pixels; shorten its text", r.Dx(), r.Dy())
	}
	return line, pen, r, nil
}
