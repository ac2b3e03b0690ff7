package font

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/gofont/gomedium"
)

// The limits of a label, in pixels.
const (
	maxLabelSize = 2000
	maxLabelArea = 64 << 20
)

// A label's proportions, as shares of its size. There is room for an accent on
// a capital, and for descenders.
const (
	labelCapital  = 1480.0 / 2048
	labelBaseline = 1.0
	labelHeight   = 1.3
)

var labelFont = sync.OnceValue(func() *Font { return &Font{"Go Medium", embedded(gomedium.TTF)} })

// Label returns text as one anti-aliased line in Go Medium, with installed
// fonts for the characters that it lacks. pixels is the font size (the em),
// from 1 to 2000. Line breaks count as spaces.
//
// The mask starts at 0,0, and its height depends on pixels alone. All digits
// are equally wide, so a counter stands still. Blank text gives an empty mask
// of that height.
func Label(text string, pixels float64) (*image.Alpha, error) {
	if !(pixels >= 1 && pixels <= maxLabelSize) {
		return nil, fmt.Errorf("label size %v is out of range; use 1 to %d pixels", pixels, maxLabelSize)
	}
	shapes, err := labelShapes(text)
	if err != nil {
		return nil, err
	}
	scale, baseline := labelCapital*pixels, math.Round(labelBaseline*pixels)
	pens := make([]float64, len(shapes))
	var pen, left, right float64
	for i, s := range shapes {
		low, high := s.bounds()
		left, right = min(left, pen+low.X), max(right, pen+high.X, pen+s.advance)
		pens[i], pen = pen, pen+s.advance
	}
	width, height := int(math.Ceil((right-left)*scale)), int(math.Ceil(labelHeight*pixels))
	if width*height > maxLabelArea {
		return nil, fmt.Errorf("the label would be %dx%d pixels; shorten its text", width, height)
	}
	dc := gg.NewContext(width, height)
	for i, s := range shapes {
		s.fill(dc, func(p gg.Point) gg.Point { return gg.Point{X: (pens[i] - left + p.X) * scale, Y: baseline + p.Y*scale} })
	}
	return coverage(dc), nil
}

func labelShapes(text string) ([]shape, error) {
	lines, err := split(text)
	if err != nil {
		return nil, err
	}
	fonts, err := withFallbacks(labelFont(), distinct(lines), systemLibrary())
	if err != nil {
		return nil, err
	}
	var shapes []shape
	for _, line := range lines {
		if len(shapes) > 0 && len(line) > 0 {
			line = slices.Insert(line, 0, space)
		}
		for _, c := range line {
			face, spelt := fonts.lookup(c)
			s, err := face.shape(spelt)
			if err != nil {
				return nil, err
			}
			shapes = append(shapes, s)
		}
	}
	return shapes, nil
}
