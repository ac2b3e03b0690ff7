package font

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"github.com/liferender/liferender/internal/source/font/fontfile"
	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A painter draws text in fonts whose files cannot be read, as a browser does. The pen
// starts at 0,0 on the baseline. It returns no picture for what no font has.
type painter func(lettering) (m *image.NRGBA, advance float64)

// device is nil except in a browser.
var device painter

// A lettering is a text for a painter, and how it should look.
type lettering struct {
	text        string
	em          int // pixels
	serif, bold bool
	region      string // see regionOf
	rightToLeft bool
}

const (
	// Traced at this size, an edge is true to a pixel on letters of 1,000.
	paintedEm      = 256
	paintedCapital = 0.72 * paintedEm
)

// emoji returns c in its colours, or nil.
func (p painter) emoji(c character) *image.RGBA {
	if p == nil {
		return nil
	}
	m, _ := p(lettering{text: string(c), em: 160})
	if m == nil {
		return nil
	}
	// Letters are painted in the colour of no emoji, so that one from a font of symbols is known.
	for pixel := range slices.Chunk(m.Pix, 4) {
		if pixel[3] == 0xff && [3]uint8(pixel) != [3]uint8{0xff, 0, 0xff} {
			return fontfile.Cropped(m)
		}
	}
	return nil
}

// paintedFonts has a Font for each style that was used, as tokens of one font are shaped together.
var paintedFonts sync.Map

// font returns p's that is most like a cut, or nil.
func (p painter) font(like cut, region string) *Font {
	if p == nil {
		return nil
	}
	style := lettering{em: paintedEm, serif: like.serif, bold: like.bold, region: region}
	f, _ := paintedFonts.LoadOrStore(style, &Font{"this device's", &painted{paint: p, style: style}})
	return f.(*Font)
}

// painted is a typeface whose curves are traced from what a painter draws.
type painted struct {
	paint painter
	style lettering
	// shapes remembers them by lettering, since each keystroke asks for nearly the same.
	shapes sync.Map
}

func (f *painted) shapeOf(text string, rightToLeft bool) (shape, error) {
	l := f.style
	l.text, l.rightToLeft = text, rightToLeft
	if s, ok := f.shapes.Load(l); ok {
		return s.(shape), nil
	}
	m, advance := f.paint(l)
	if m == nil {
		return shape{}, errAbsent
	}
	s := shape{traced(m, paintedCapital), advance / paintedCapital}
	f.shapes.Store(l, s)
	return s, nil
}

func (f *painted) alone(c character) (shape, error) { return f.shapeOf(string(c), false) }

func (f *painted) has(c character) bool {
	l := f.style
	l.text, l.em = string(c), 16
	m, _ := f.paint(l)
	return m != nil
}

func (f *painted) fit(size int) int { return cmp.Or(size, otherFontSize) }

// cut makes one piece of a word whose letters change each other's shapes.
func (f *painted) cut(run []token) (pieces []piece, err error) {
	const longest = 32 // bounds the canvas
	for len(run) > 0 {
		text, n := string(run[0].spelt), 1
		for ; n < min(len(run), longest) && run[n-1].ending >= linebreak.LastResort && needsShaping(run[n-1].char.base()) && needsShaping(run[n].char.base()); n++ {
			text += string(run[n].spelt)
		}
		p := piece{tokens: run[:n], char: run[0].spelt, shape: shape{advance: spaceWidth}}
		if !p.char.isSpace() {
			if p.shape, err = f.shapeOf(text, run[0].rightToLeft()); err != nil {
				return nil, noFontHas(p.char)
			}
		}
		pieces, run = append(pieces, p), run[n:]
	}
	return pieces, nil
}

func (f *painted) draw(p piece, size int) glyph {
	upright, _ := f.alone("l") // without one, strokes are drawn as they come
	return metrics{xHeight: 0.75, stem: stemOf(upright)}.draw(p, size, f.alone)
}
