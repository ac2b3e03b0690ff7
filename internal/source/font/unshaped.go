package font

import (
	"errors"
	"unicode/utf8"

	"github.com/fogleman/gg"
	ot "github.com/go-text/typesetting/font/opentype"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/liferender/liferender/internal/source/font/fontfile"
)

// An unshaped is an outline font as the first release read it, through package
// sfnt: a glyph for each rune, kerned in pairs. The shaper's curves and kerning
// differ by a little, which is enough to move a cell.
type unshaped struct {
	metrics
	font        *sfnt.Font
	em          fixed.Int26_6 // the scale at which sfnt answers in the font's own units
	defaultSize int
}

// newUnshaped returns nil if sfnt cannot read the face.
func newUnshaped(face *fontfile.Face, defaultSize int) *unshaped {
	f, err := face.SFNT()
	if err != nil {
		return nil
	}
	u := &unshaped{font: f, em: fixed.Int26_6(f.UnitsPerEm()), defaultSize: defaultSize}
	u.metrics = measure(float64(u.em), u.shape)
	return u
}

func (u *unshaped) has(c character) bool {
	s, err := u.shape(c, u.capHeight)
	return utf8.RuneCountInString(string(c)) == 1 && err == nil && len(s.segments) > 0
}

func (u *unshaped) fit(size int) int {
	if size == 0 {
		return u.defaultSize
	}
	return size
}

func (u *unshaped) cut(run []token) ([]piece, error) {
	return oneByOne(run, func(c character) (piece, error) {
		s, err := u.shape(c, u.capHeight)
		return piece{char: c, shape: s}, err
	})
}

func (u *unshaped) draw(p piece, size int) glyph { return u.letter(p, size) }

func (u *unshaped) shape(c character, unit float64) (s shape, err error) {
	defer fontfile.Survive(&err)
	var buf sfnt.Buffer
	if c.isSpace() {
		c = space
	}
	index, err := u.font.GlyphIndex(&buf, c.base())
	switch {
	case index == 0 && c == space:
		return shape{advance: spaceWidth}, nil
	case index == 0 || err != nil:
		return shape{}, errAbsent
	}
	advance, err1 := u.font.GlyphAdvance(&buf, index, u.em, xfont.HintingNone)
	segments, err2 := u.font.LoadGlyph(&buf, index, u.em, nil)
	if errors.Join(err1, err2) != nil {
		return shape{}, fontfile.ErrDamaged
	}
	s = shape{advance: float64(advance) / unit, segments: make([]segment, len(segments))}
	for i, seg := range segments {
		s.segments[i].op = ot.SegmentOp(seg.Op) // both count moves, lines, quadratics and cubics from 0
		for j, p := range seg.Args {
			s.segments[i].points[j] = gg.Point{X: float64(p.X) / unit, Y: float64(p.Y) / unit}
		}
	}
	if !s.isSound() {
		return shape{}, fontfile.ErrDamaged
	}
	return s, nil
}

func (u *unshaped) kern(a, b character, size int) float64 {
	defer fontfile.Survive(new(error)) // an unreadable pair is not kerned
	var buf sfnt.Buffer
	first, _ := u.font.GlyphIndex(&buf, a.base())
	second, _ := u.font.GlyphIndex(&buf, b.base())
	units, err := u.font.Kern(&buf, first, second, u.em, xfont.HintingNone)
	if err != nil || u.fixedPitch {
		return 0
	}
	return min(max(float64(units)/u.capHeight, -0.5), 0.5) * float64(size)
}
