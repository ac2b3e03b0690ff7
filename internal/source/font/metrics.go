package font

import (
	"math"

	"github.com/liferender/liferender/internal/cells"
)

// metrics are the proportions of an outline font.
type metrics struct {
	capHeight  float64 // in the font's units
	xHeight    float64 // as a share of capHeight
	stem       float64 // likewise: the width of an upright stroke
	fixedPitch bool
}

// measure measures letters, since the metrics in a font's tables are often absent
// or wrong. Without any, common proportions serve.
func (o *outline) measure(em float64) metrics {
	m := metrics{capHeight: 0.72 * em, xHeight: 0.75}
	heightOf := func(c character) float64 {
		s, _ := o.alone(c, m.capHeight)
		top, _ := s.bounds()
		return -top.Y
	}
	if height := heightOf("H"); height > 0.4 {
		m.capHeight *= height
	}
	if height := heightOf("x"); 0.4 < height && height < 0.9 {
		m.xHeight = height
	}
	for _, c := range []character{"l", "川"} {
		if s, err := o.alone(c, m.capHeight); err == nil && m.stem == 0 {
			m.stem = stemOf(s)
		}
	}
	narrow, err1 := o.alone("i", m.capHeight)
	wide, err2 := o.alone("m", m.capHeight)
	m.fixedPitch = err1 == nil && err2 == nil && narrow.advance == wide.advance
	return m
}

// letter draws a character of a script whose letters stand apart.
func (m metrics) letter(p piece, size int) glyph {
	s, scale := p.shape, float64(size)
	low, high := s.bounds()
	grid := letterGrid{size: size, xHeight: m.xHeight, excess: excessOf(m.stem * scale), maxWidth: math.MaxInt}
	pitch, inColumns := max(round(s.advance*scale), 2), m.fixedPitch || p.char.isWide()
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
	return g
}

func round(x float64) int { return int(math.Round(x)) }
