package font

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"unicode"

	"github.com/fogleman/gg"
	"github.com/go-text/typesetting/language"

	"github.com/liferender/liferender/internal/source/font/fontfile"
	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// An outline is a TrueType or OpenType typeface.
type outline struct {
	face        *fontfile.Face
	metrics     func() (metrics, error)
	defaultSize int
}

// spaceWidth is for a font that has no space, in capital heights.
const spaceWidth = 0.4

var errAbsent = errors.New("no such glyph")

func newOutline(face *fontfile.Face, defaultSize int) *outline {
	o := &outline{face: face, defaultSize: defaultSize}
	o.metrics = sync.OnceValues(func() (metrics, error) {
		em, err := face.Em()
		if err != nil {
			return metrics{}, err
		}
		return o.measure(em), nil
	})
	return o
}

func (o *outline) has(c character) bool { return o.face.HasCurves() && o.face.Has(string(c)) }

func (o *outline) fit(size int) int { return cmp.Or(size, o.defaultSize) }

// alone returns the shape of a character that has no neighbours.
func (o *outline) alone(c character, unit float64) (shape, error) {
	if !o.has(c) {
		return shape{}, errAbsent
	}
	glyphs, err := o.face.Shape(fontfile.Run{Text: []rune(c), Script: language.LookupScript(c.base())})
	if err != nil {
		return shape{}, err
	}
	return o.curves(glyphs, unit)
}

// curves returns glyphs as one shape, in the given unit.
func (o *outline) curves(glyphs []fontfile.Glyph, unit float64) (s shape, err error) {
	for _, g := range glyphs {
		segments, err := o.face.Outline(g.ID)
		if err != nil {
			return shape{}, err
		}
		part := shape{advance: g.Advance / unit, segments: make([]segment, len(segments))}
		for i, seg := range segments {
			part.segments[i].op = seg.Op
			for j, p := range seg.Args {
				part.segments[i].points[j] = gg.Point{X: (float64(p.X) + g.X) / unit, Y: -(float64(p.Y) + g.Y) / unit}
			}
		}
		if s.add(part); !part.isSound() || math.Abs(s.advance) > 4*maxReach {
			return shape{}, fontfile.ErrDamaged
		}
	}
	return s, nil
}

func (o *outline) cut(run []token) ([]piece, error) {
	m, err := o.metrics()
	if err != nil {
		return nil, err
	}
	shaped := fontfile.Run{Script: run[0].script, RightToLeft: run[0].rightToLeft(), Apart: true}
	var tokenAt []int // for each rune
	for i, t := range run {
		if t.spelt.isSpace() {
			t.spelt = space
		}
		for _, r := range t.spelt {
			shaped.Text, tokenAt = append(shaped.Text, r), append(tokenAt, i)
			shaped.Apart = shaped.Apart && !needsShaping(r)
		}
	}
	glyphs, err := o.face.Shape(shaped)
	if err != nil {
		return nil, err
	}
	// A token has no glyphs if it is part of a ligature with the one before.
	glyphsOf := make([][]fontfile.Glyph, len(run))
	for _, g := range glyphs {
		glyphsOf[tokenAt[g.Cluster]] = append(glyphsOf[tokenAt[g.Cluster]], g)
	}
	var pieces []piece
	for from := 0; from < len(run); {
		to := from + 1
		for to < len(run) && glyphsOf[to] == nil && !run[to].char.isSpace() {
			to++
		}
		p := piece{tokens: run[from:to], char: run[from].spelt}
		if p.shape, err = o.curves(glyphsOf[from], m.capHeight); p.char.isSpace() {
			p.shape.segments = nil
			if !o.face.Has(" ") || err != nil {
				p.shape.advance = spaceWidth
			}
		} else if err != nil || len(p.shape.segments) == 0 && !unicode.IsMark(p.char.base()) {
			return nil, fmt.Errorf("the font %.40q lists %v, but it has no shape that can be read; use another font", o.face.Family(), p.char)
		}
		pieces, from = append(pieces, p), to
	}
	if !shaped.Apart {
		pieces = join(pieces, shaped.RightToLeft)
	}
	return pieces, nil
}

// join makes one piece of letters that meet, so that no rounding can part them.
func join(letters []piece, rightToLeft bool) (pieces []piece) {
	const longest = 24 // capital heights; bounds the memory that drawing takes
	for i, p := range letters {
		if i == 0 {
			pieces = append(pieces, p)
			continue
		}
		word := &pieces[len(pieces)-1]
		left, right := word.shape, p.shape
		if rightToLeft {
			left, right = right, left
		}
		p.joined = meet(left, right) && word.tokens[len(word.tokens)-1].ending == linebreak.Never
		if !p.joined || word.shape.advance > longest || len(word.tokens) > 4*longest {
			pieces = append(pieces, p)
			continue
		}
		left.segments = slices.Clone(left.segments)
		left.add(right)
		word.shape, word.tokens = left, word.tokens[:len(word.tokens)+len(p.tokens)]
	}
	return pieces
}

// meet reports whether two neighbours both reach the pen between them.
func meet(left, right shape) bool {
	const slack = 0.005
	_, end := left.bounds()
	start, _ := right.bounds()
	return len(left.segments) > 0 && len(right.segments) > 0 && end.X > left.advance-slack && start.X < slack
}

func (o *outline) draw(p piece, size int) glyph {
	m, _ := o.metrics() // cut has succeeded
	return m.draw(p, size, func(c character) (shape, error) { return o.alone(c, m.capHeight) })
}

// draw turns a piece into cells. The shape of another character of its font comes from alone.
func (m metrics) draw(p piece, size int, alone func(character) (shape, error)) glyph {
	// A font without Latin or Chinese has no letter by which to judge its strokes.
	if !needsShaping(p.char.base()) && (m.stem > 0 || p.char.isWide()) || len(p.shape.segments) == 0 {
		return m.letter(p, size)
	}
	sample, err := alone(writingOf(p.tokens[0].script).sample)
	if err != nil || len(sample.segments) == 0 {
		return word(p.shape, size, 1, stemOf(p.shape))
	}
	top, _ := sample.bounds()
	return word(p.shape, size, min(max(-top.Y, 0.5), 1.5), stemOf(sample))
}
