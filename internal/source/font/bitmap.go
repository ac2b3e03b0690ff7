package font

import (
	"image"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/liferender/liferender/internal/cells"
)

// A bitmap is a typeface that was drawn cell by cell.
type bitmap struct {
	glyphs map[character]glyph
	height int    // of a capital
	space  int    // the cells that a space adds to the gap between two glyphs
	kerned bool   // whether a letter may tuck under its neighbour
	joined string // the letters whose last column reaches over the gap to the next
}

func (b *bitmap) has(c character) bool {
	_, ok := b.compose(c)
	return ok
}

func (b *bitmap) scale(size int) int { return max((size+b.height/2)/b.height, 1) }

func (b *bitmap) fit(size int) int { return b.scale(size) * b.height }

func (b *bitmap) cut(run []token) ([]piece, error) {
	return oneByOne(run, func(c character) (piece, error) {
		if run[0].rightToLeft() {
			c = c.mirrored()
		}
		return piece{char: c, shape: b.shape(c)}, nil
	})
}

func (b *bitmap) draw(p piece, size int) glyph { return b.glyph(p.char, b.scale(size)) }

// glyph returns c, k times its natural size.
func (b *bitmap) glyph(c character, k int) glyph {
	large := new(cells.Set)
	if c.isSpace() {
		return glyph{ink: large, after: float64(k * b.space)}
	}
	g, ok := b.compose(c)
	if !ok { // a face may have only one bracket of a pair
		g, _ = b.compose(c.mirrored())
	}
	for p := range g.ink.All() {
		for y := range k {
			large.AddRun(image.Pt(k*p.X, k*p.Y+y), k)
		}
	}
	return glyph{ink: large, width: k * g.width, after: float64(k)}
}

func (b *bitmap) shape(c character) shape {
	g, side := b.glyph(c, 1), 1/float64(b.height)
	s := shape{advance: (float64(g.width) + 2*g.after) * side}
	for p := range g.ink.All() {
		s.addSquare(float64(p.X+1)*side, float64(p.Y)*side, side)
	}
	return s
}

// isHeavy reports whether b's strokes are more than a cell wide.
func (b *bitmap) isHeavy() bool {
	return b.has("H") && stemOf(b.shape("H"))*float64(b.height) > 1.5
}

// kern closes the gap after an overhanging letter, as in "To", unless the two
// glyphs would then touch, if only at a corner.
func (b *bitmap) kern(first, second character, size int) float64 {
	if !b.kerned || !strings.ContainsRune("FLPTVYfr", first.base()) || second.isSpace() {
		return 0
	}
	left, _ := b.compose(first)
	right := b.glyph(second, 1)
	for p := range right.ink.Cropped(image.Rect(0, -2*b.height, 1, b.height)).All() {
		if left.ink.Cropped(image.Rect(left.width-1, p.Y-1, left.width, p.Y+2)).Len() > 0 {
			return 0
		}
	}
	return -float64(b.scale(size))
}

// compose returns the glyph of c at its natural size: the longest beginning of
// c that has a picture of its own, with the remaining marks added.
func (b *bitmap) compose(c character) (glyph, bool) {
	runes := []rune(norm.NFD.String(string(c)))
	if len(runes) == 0 || unicode.IsMark(runes[0]) {
		return glyph{}, false
	}
	for n := len(runes); n > 0; n-- {
		base := character(norm.NFC.String(string(runes[:n])))
		if _, ok := b.glyphs[base]; ok {
			return b.withMarks(base, runes[n:])
		}
	}
	return glyph{}, false
}

const (
	commaBelow = '\u0326'
	cedilla    = '\u0327'
	ogonek     = '\u0328'
)

func (b *bitmap) withMarks(base character, marks []rune) (glyph, bool) {
	g := b.glyphs[base]
	if len(marks) == 0 {
		return g, true
	}
	if isAbove(marks[len(marks)-1]) && (base == "i" || base == "j") {
		g = b.glyphs[map[character]character{"i": "ı", "j": "ȷ"}[base]]
	}
	if g.ink == nil {
		return glyph{}, false
	}
	ink := g.ink.Clone()
	for _, r := range marks {
		// Latvian writes as a comma what Unicode calls a cedilla.
		if r == cedilla && strings.Contains("GKLNRklnr", string(base)) {
			r = commaBelow
		}
		mark, ok := b.glyphs[character(r)]
		if !ok {
			return glyph{}, false
		}
		at := image.Pt((g.width-mark.width)>>1, 0)
		switch {
		case isAbove(r):
			at.Y = ink.Bounds().Min.Y - 1
		case r == ogonek:
			at.X = max(g.width-mark.width, 0)
		default:
			at.Y = g.ink.Bounds().Max.Y
		}
		ink.AddSet(mark.ink, at)
	}
	bounds := ink.Bounds()
	return glyph{ink: ink.Moved(image.Pt(-bounds.Min.X, 0)), width: bounds.Dx()}, true
}

func isAbove(mark rune) bool {
	const above = 230 // the combining class
	return norm.NFD.PropertiesString(string(mark)).CCC() == above
}
