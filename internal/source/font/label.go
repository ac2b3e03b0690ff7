package font

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"sync"

	"github.com/fogleman/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/liferender/liferender/internal/source/font/emoji"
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
// fonts for the characters that it lacks and emoji in shades of one colour. pixels
// is the font size (the em), from 1 to 2000. Line breaks count as spaces.
//
// The mask starts at 0,0, and its height depends on pixels alone. All digits
// are equally wide, so a counter stands still. Blank text gives an empty mask
// of that height.
func Label(text string, pixels float64) (*image.Alpha, error) {
	mask, pictures, err := ColorLabel(text, pixels)
	if pictures != nil {
		for i := range mask.Pix {
			// Even the darkest part must show.
			c := pictures.RGBAAt(i%mask.Stride, i/mask.Stride)
			mask.Pix[i] = max(mask.Pix[i], c.A/3+color.GrayModel.Convert(c).(color.Gray).Y/3*2)
		}
	}
	return mask, err
}

// ColorLabel is Label with the emoji apart, in their colours, in a picture as
// large as the mask. The picture is nil if there are none.
func ColorLabel(text string, pixels float64) (*image.Alpha, *image.RGBA, error) {
	if !(pixels >= 1 && pixels <= maxLabelSize) {
		return nil, nil, fmt.Errorf("label size %v is out of range; use 1 to %d pixels", pixels, maxLabelSize)
	}
	pieces, err := labelPieces(text)
	if err != nil {
		return nil, nil, err
	}
	pens := make([]float64, len(pieces))
	var pen, left, right, top, bottom float64
	for i, p := range pieces {
		low, high := p.shape.bounds()
		left, right = min(left, pen+low.X), max(right, pen+high.X, pen+p.shape.advance)
		top, bottom = min(top, low.Y), max(bottom, high.Y)
		pens[i], pen = pen, pen+p.shape.advance
	}
	// Stacked marks and deep tails move the line, or shrink it, to stay whole.
	height := int(math.Ceil(labelHeight * pixels))
	scale := min(labelCapital*pixels, float64(height)/(bottom-top))
	baseline := max(min(math.Round(labelBaseline*pixels), float64(height)-bottom*scale), -top*scale)
	width := int(math.Ceil((right - left) * scale))
	if width*height > maxLabelArea {
		return nil, nil, fmt.Errorf("the label would be %dx%d pixels; shorten its text", width, height)
	}
	dc := gg.NewContext(width, height)
	var pictures *image.RGBA
	for i, p := range pieces {
		place := func(p gg.Point) gg.Point { return gg.Point{X: (pens[i] - left + p.X) * scale, Y: baseline + p.Y*scale} }
		if p.picture == nil {
			p.shape.fill(dc, place)
			continue
		}
		if pictures == nil {
			pictures = image.NewRGBA(image.Rect(0, 0, width, height))
		}
		low, high := p.shape.bounds()
		low, high = place(low), place(high)
		draw.CatmullRom.Scale(pictures, image.Rect(round(low.X), round(low.Y), round(high.X), round(high.Y)), p.picture, p.picture.Bounds(), draw.Over, nil)
	}
	return coverage(dc), pictures, nil
}

// labelPieces returns the pieces of text from left to right. The shape of an
// emoji is a box for its picture.
func labelPieces(text string) ([]piece, error) {
	text, err := clean(text)
	if err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.TrimRight(line, " "); line != "" {
			lines = append(lines, line)
		}
	}
	line := paragraphs(strings.Join(lines, " "))
	if _, err := (chooser{purpose: forLabel, main: labelFont(), installed: installed}).choose(line); err != nil {
		return nil, err
	}
	pieces, err := line[0].pieces()
	for i, p := range pieces {
		if p.picture != nil {
			pieces[i] = boxed(p)
		}
	}
	return asSeen(pieces, func(p piece) level { return p.tokens[0].level }), err
}

func boxed(p piece) piece {
	const side, margin = 1.4, 0.1 // in capital heights
	size := p.picture.Bounds().Size()
	pixel := side / float64(max(size.Y, min(size.X, size.Y*3/2)))
	if p.tokens[0].font == pixelArt {
		// Enlarged first, its pixels keep their edges.
		p.picture, pixel = enlarged(p.picture, 8), side/emoji.Height
	}
	width, height := pixel*float64(size.X), pixel*float64(size.Y)
	p.shape.addSquare(0, 0, 1)
	p.shape = shape{p.shape.mapped(func(at gg.Point) gg.Point {
		return gg.Point{X: margin + at.X*width, Y: (at.Y-0.5)*height - 0.5}
	}), width + 2*margin}
	return p
}

// LabelWidth returns that of the mask of Label.
func LabelWidth(text string, pixels float64) (float64, error) {
	mask, _, err := ColorLabel(text, pixels)
	if err != nil {
		return 0, err
	}
	return float64(mask.Rect.Dx()), nil
}
