package card

import (
	"context"
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
)

// An outline is the shape of a wreath.
type outline int

const (
	ring outline = iota
	star
	petals
	heart
	frame
)

// A band is an outline in a box, with a thickness in pixels.
type band struct {
	outline
	box       image.Rectangle
	thickness float64
}

// depths returns how far a place lies within the outer edge of b, and how far within its inner one.
func (b band) depths(x, y float64) (outer, inner float64) {
	rx, ry := float64(b.box.Dx())/2, float64(b.box.Dy())/2
	x, y = math.Abs(x-float64(b.box.Min.X)-rx), y-float64(b.box.Min.Y)-ry
	r, angle := math.Hypot(x, y), math.Atan2(y, x)
	switch b.outline {
	case star: // two squares, one turned by an eighth
		y = math.Abs(y)
		outer = rx/math.Sqrt2*1.07 - min(max(x, y), (x+y)/math.Sqrt2)
		return outer, outer - 0.72*b.thickness
	case petals:
		return rx*(0.83+0.17*math.Pow(math.Abs(math.Cos(4*angle)), 0.75)) - r, 0.95*rx - b.thickness - r
	case heart: // two discs, and the lines from those to a point
		const radius, apart, high, point = 0.55, 0.45, -0.36, 0.98
		x, y = x/rx, y/rx
		outer = radius - math.Hypot(x-apart, y-high)
		if nx, ny := 0.727, 0.687; (x-apart)*ny < (y-high)*nx && y > high {
			outer = min((point-y)*ny-x*nx, math.Hypot(x, y-high+math.Sqrt(radius*radius-apart*apart)))
		} else if x < apart && y > high-(apart-x)*0.7 {
			outer = math.Hypot(x, y-high+math.Sqrt(radius*radius-apart*apart))
		}
		return outer * rx, outer*rx - 0.8*b.thickness
	case frame:
		corner := 1.2 * b.thickness
		dx, dy := x-rx+corner, math.Abs(y)-ry+corner
		outer = corner - math.Hypot(max(dx, 0), max(dy, 0)) - min(max(dx, dy), 0)
		return outer, outer - b.thickness
	}
	return rx - r, rx - b.thickness - r
}

// room returns the one within b.
func (b band) room(free image.Rectangle, margin float64) room {
	box := b.box.Inset(int(0.7*b.thickness + margin))
	if b.outline == frame {
		box = b.box.Inset(int(b.thickness + 1.6*margin))
	}
	if b.outline == heart { // it is widest above its middle
		box.Max.Y -= b.box.Dy() / 12
	}
	return room{box.Intersect(free), func(x, y float64) bool {
		_, inner := b.depths(x, y)
		return inner > margin
	}}
}

// layWreath returns the theme's own outline if the words are large enough in that, or else a frame.
func (s *sheet) layWreath(st stack, cell int) (band, *page) {
	short, area := float64(s.shorterSide()), s.margins(0.025, cell).Union(image.Rect(s.free.Min.X, 0, s.free.Max.X, s.stage.Max.Y).Inset(s.pixels(0.025)))
	if s.o.Margin != nil || len(s.o.Decor.Titles) > 0 {
		area = s.margins(0.025, cell)
	}
	margin, side := 0.022*short, min(area.Dx(), area.Dy())
	own := band{s.theme.outline, layout.Centred(image.Pt(side, side), area), 0.135 * float64(side)}
	greeting, rest := stack{new(measures), st.leadShare, false}, stack{new(measures), st.leadShare, st.logo}
	copy(greeting.measures[:note], st.measures[:note])
	copy(rest.measures[note:], st.measures[note:])
	apart, wide := st.measures[note] != nil || st.logo, 2*area.Dx() > 3*area.Dy()
	var p *page
	switch outside := s.margins(0.07, cell); {
	case own.outline == frame || s.pictureShape() != (image.Point{}) || wide && !apart:
	case apart && (wide || 2*area.Dy() > 3*area.Dx()):
		// The greeting has the wreath to itself, and the rest goes beside it.
		if wide {
			own.box = own.box.Add(image.Pt(area.Min.X+area.Dx()/40-own.box.Min.X, 0))
			outside.Min.X = own.box.Max.X + s.pixels(0.04)
		} else {
			own.box = own.box.Add(image.Pt(0, s.free.Min.Y-side/12-own.box.Min.Y))
			outside.Min.Y = own.box.Max.Y + s.pixels(0.02)
		}
		if inner, outer := s.compose(greeting, own.room(s.free, margin)), s.compose(rest, room{box: outside}); inner != nil && outer != nil {
			p = &page{greeting: inner, rest: outer}
		}
	default:
		p = s.lay(st, own.room(s.free, margin), image.Point{})
	}
	plain := band{frame, area, 0.095 * short}
	framed := s.lay(st, plain.room(s.free, 2.8*margin), s.pictureShape())
	if framed == nil || framed.rest.ease < 0.8 || framed.greeting.sizes[hero] < 0.075*s.unit {
		framed = s.lay(st, plain.room(s.free, margin), s.pictureShape())
	}
	if p != nil && (framed == nil || p.rest.ease > 0.7 && p.greeting.sizes[hero] > min(0.045*s.unit, 0.7*framed.greeting.sizes[hero])) {
		return own, p
	}
	return plain, framed
}

// planWreath puts a symmetric soup on a band around the words.
func planWreath(_ context.Context, s *sheet) (writer, error) {
	st := s.stack(0.42)
	b, p := s.layWreath(st, s.cell(75))
	if p == nil {
		return nil, s.tooLong(st.measures)
	}
	cell := s.cell(map[outline]int{ring: 75, star: 100, petals: 90, heart: 82, frame: 100}[b.outline])
	box, count, err := s.grid(b.box, cell)
	if err != nil {
		return nil, err
	}
	middle := count.Div(2)
	soup := sweep{size: count, between: 20}
	soup.fold = func(p image.Point) image.Point {
		x, y := whole.Abs(p.X-middle.X), p.Y-middle.Y
		if b.outline != heart {
			y = whole.Abs(y)
		}
		if b.outline != heart && count.X == count.Y {
			return image.Pt(max(x, y), min(x, y))
		}
		return image.Pt(x, y)
	}
	soup.on = func(p image.Point) bool {
		p = soup.fold(p).Mul(cell)
		outer, inner := b.depths(float64(b.box.Min.X+b.box.Max.X)/2+float64(p.X), float64(b.box.Min.Y+b.box.Max.Y)/2+float64(p.Y))
		return outer > 0.4*float64(cell) && inner < 0
	}
	soup.phase = func(p image.Point) float64 {
		const apart = 26 // cells from one front to the next
		if p = soup.fold(p); b.outline == frame {
			return float64(p.Y-p.X) / apart
		}
		return math.Atan2(float64(p.Y), float64(p.X)) * 0.85 * float64(middle.X) / apart
	}
	bed := newBoard(count, soup.on)
	for _, i := range bed.places {
		bed.live[i] = 1
	}
	words := s.words(p, 0)
	return s.looping(6, 10, func(l *loop) *script.Script {
		leaves, stems := s.wreathCells(cell)
		living := l.layer(soup.fullest(l.period, s.RandomSeed), box, image.Point{}, leaves)
		// Every cell of the band shows faintly, so that its shape is always whole.
		stems.matt = true
		still := l.layer([]*cells.Set{bed.cells()}, box, image.Point{}, stems)
		return l.scriptOf([]script.Layer{still, living}, words, "a symmetric soup", true)
	}), nil
}

// wreathCells returns how its living cells look, as leaves that ripen into berries, and how the band does.
func (s *sheet) wreathCells(cell int) (leaves, stems cellStyle) {
	c := s.theme.cells
	young, grown, old := c[0], c[(len(c)-1)/2], c[len(c)-1]
	if len(c) == 2 {
		grown = young
	}
	leaves = cellStyle{cell: cell, gap: min(cell/8, 1), shape: script.Circle, trail: 12}
	stems = leaves
	for _, c := range []color.NRGBA{young, grown, grown, grown, old} {
		leaves.live = append(leaves.live, script.CellInk{Color: c, Size: 1})
	}
	// Opaque colours over a gradient cost a GIF less than see-through ones.
	faint := func(share float64) color.NRGBA {
		if s.ground == nil {
			return ink.Faded(young, share)
		}
		return ink.Mix(s.theme.ground.Middle(), young, share)
	}
	leaves.dead = []script.CellInk{{Color: faint(0.62), Size: 0.8}, {Color: faint(0.48), Size: 0.6}}
	stems.live, stems.trail = []script.CellInk{{Color: faint(0.34), Size: 0.4}}, 0
	return leaves, stems
}
