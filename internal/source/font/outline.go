package font

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/fogleman/gg"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/liferender/liferender/internal/cells"
)

// An outline is a TrueType or OpenType typeface.
type outline struct {
	font        *sfnt.Font
	em          fixed.Int26_6 // the scale at which sfnt answers in the font's own units
	capHeight   float64       // in those units
	xHeight     float64       // as a share of capHeight
	stem        float64       // likewise: the width of an upright stroke
	fixedPitch  bool
	defaultSize int
}

func newOutline(f *sfnt.Font, defaultSize int) *outline {
	// The metrics in a font's tables are often absent or wrong, so letters are
	// measured. Without any, common proportions serve.
	o := &outline{font: f, em: fixed.Int26_6(f.UnitsPerEm()), xHeight: 0.75, defaultSize: defaultSize}
	o.capHeight = 0.72 * float64(o.em)
	if height := o.heightOf("H"); height > 0.4 {
		o.capHeight *= height
	}
	if height := o.heightOf("x"); 0.4 < height && height < 0.9 {
		o.xHeight = height
	}
	for _, c := range []character{"l", "川"} {
		if s, err := o.shape(c); err == nil && o.stem == 0 {
			o.stem = stemOf(s)
		}
	}
	narrow, err1 := o.shape("i")
	wide, err2 := o.shape("m")
	o.fixedPitch = err1 == nil && err2 == nil && narrow.advance == wide.advance
	return o
}

func (o *outline) heightOf(c character) float64 {
	s, _ := o.shape(c) // no shape has no height
	top, _ := s.bounds()
	return -top.Y
}

func (o *outline) has(c character) bool {
	// Placing a mark that has no composed form would take shaping.
	if utf8.RuneCountInString(string(c)) > 1 {
		return false
	}
	// Colour emoji fonts list characters for which they have no curves.
	s, err := o.shape(c)
	return err == nil && len(s.segments) > 0
}

// The default sizes are the smallest that read well: for the Go fonts, and for
// others, which may have serifs or the many strokes of Chinese.
const goFontSize, otherFontSize = 10, 12

func (o *outline) fit(size int) int {
	if size == 0 {
		return o.defaultSize
	}
	return size
}

func (o *outline) shape(c character) (s shape, err error) {
	defer survive(&err)
	var buf sfnt.Buffer
	if c.isSpace() {
		c = space
	}
	index, err := o.font.GlyphIndex(&buf, c.base())
	switch {
	case index == 0 && c == space:
		return shape{advance: 0.4}, nil
	case index == 0 || err != nil:
		return shape{}, fmt.Errorf("the font has no %v", c)
	}
	advance, err1 := o.font.GlyphAdvance(&buf, index, o.em, xfont.HintingNone)
	segments, err2 := o.font.LoadGlyph(&buf, index, o.em, nil)
	if err := errors.Join(err1, err2); err != nil {
		return shape{}, errDamaged
	}
	s = shape{advance: float64(advance) / o.capHeight, segments: make([]segment, len(segments))}
	for i, seg := range segments {
		s.segments[i].op = seg.Op
		for j, p := range seg.Args {
			s.segments[i].points[j] = gg.Point{X: float64(p.X) / o.capHeight, Y: float64(p.Y) / o.capHeight}
		}
	}
	if low, high := s.bounds(); max(-low.X, -low.Y, high.X, high.Y, math.Abs(s.advance)) > maxReach {
		return shape{}, errDamaged
	}
	return s, nil
}

// maxReach is how far from the pen a sound glyph may go, in capital heights.
const maxReach = 8

func (o *outline) glyph(c character, size int) (glyph, error) {
	s, err := o.shape(c)
	if err != nil {
		return glyph{}, err
	}
	scale := float64(size)
	low, high := s.bounds()
	grid := letterGrid{size: size, xHeight: o.xHeight, excess: excessOf(o.stem * scale), maxWidth: math.MaxInt}
	pitch, inColumns := max(round(s.advance*scale), 2), o.fixedPitch || c.isWide()
	if inColumns {
		grid.maxWidth = pitch - 1 // keeps even the widest letters apart
	}
	g := glyph{ink: new(cells.Set), before: low.X*scale + grid.excess/2, after: (s.advance-high.X)*scale + grid.excess/2}
	if len(s.segments) > 0 {
		g.ink, g.width = grid.draw(s)
	}
	if inColumns {
		g.before = float64(min(max(round(g.before), 0), pitch-g.width-1))
		g.after = float64(pitch-g.width) - g.before
	}
	return g, nil
}

func (o *outline) kern(a, b character, size int) float64 {
	var err error
	defer survive(&err) // an unreadable pair is not kerned
	var buf sfnt.Buffer
	first, _ := o.font.GlyphIndex(&buf, a.base())
	second, _ := o.font.GlyphIndex(&buf, b.base())
	units, err := o.font.Kern(&buf, first, second, o.em, xfont.HintingNone)
	if err != nil || o.fixedPitch {
		return 0
	}
	return min(max(float64(units)/o.capHeight, -0.5), 0.5) * float64(size)
}

func round(x float64) int { return int(math.Round(x)) }
