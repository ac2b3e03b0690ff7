package build

import (
	"cmp"
	"image"
	"image/color"
	"math/bits"

	"github.com/liferender/liferender/internal/script"
)

// An actor is a glider or a site of a written card, and the colour of its cells.
type actor struct {
	track
	during interval // in generations of the card
	color  color.NRGBA
}

// Lineage returns the colours that c's cells inherit. One with no parents has orphan.
func (c *Construction) Lineage(orphan color.NRGBA) *script.Lineage {
	l := &script.Lineage{First: func(cell image.Point) color.NRGBA { return cmp.Or(c.Colors[cell], orphan) }}
	if c.actors != nil {
		l.Known = c.known
	}
	return l
}

// known looks the colours up. All the gliders of a collision have that of its dot,
// so they never mix, and following thousands of them from afar would be waste.
func (c *Construction) known(from, to int64, r image.Rectangle, set func(image.Point, color.NRGBA)) {
	quarters := image.Rectangle{r.Min.Mul(gliderPeriod), r.Max.Mul(gliderPeriod)}
	var near []actor
	for _, a := range c.actors {
		a.during = interval{max(a.during.first, int(from), 0), min(a.during.last, int(to))}
		if a.during.overlap(a.reach, quarters, a.heading); a.during.empty() {
			continue
		}
		near = append(near, a)
	}
	for g := max(int(from), 0); g <= int(to); g++ {
		for i := range near {
			a := &near[i]
			// Of a block that stands, only the last generation matters.
			if g < a.during.first || g > a.during.last || a.stands(g) && g < a.during.last {
				continue
			}
			s, d := a.frame(g)
			for y, row := range s.rows {
				for word := row.live; word != 0; word &= word - 1 {
					set(s.box.Min.Add(d).Add(image.Pt(bits.TrailingZeros64(word), y)), a.color)
				}
			}
		}
	}
}
