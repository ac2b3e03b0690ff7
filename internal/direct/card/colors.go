package card

import (
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/palette"
)

// Inks say how letters get their colours.
type Inks struct {
	Palette palette.Palette
	// Cycle, if not empty, is taken in turn by each word, or each letter if ByLetter.
	// Otherwise the palette is spread from left to right.
	Cycle    []color.NRGBA
	ByLetter bool
}

// hues is how many colours a palette is cut into. Each costs a GIF a dozen more
// for its halo and its sparks.
const hues = 9

// spread returns the colour at a share of the way across. The palest end is left
// out, which would look white beside the rest.
func (in Inks) spread(share float64) color.NRGBA {
	return in.Palette.At(0.12 + 0.88*math.Round(min(max(share, 0), 1)*(hues-1))/(hues-1))
}

// text returns a block as a part, with a colour for each letter.
func (in Inks) text(b *font.Block) Part {
	width := float64(b.Cells.Bounds().Dx())
	return lettered(b, func(i int, l font.Letter) color.NRGBA {
		switch {
		case len(in.Cycle) > 0 && in.ByLetter:
			return in.Cycle[i%len(in.Cycle)]
		case len(in.Cycle) > 0:
			return in.Cycle[l.Word%len(in.Cycle)]
		case len(b.Letters) == 1:
			return in.spread(0.3)
		}
		r := l.Ink.Bounds()
		return in.spread(float64(r.Min.X) / max(width-float64(r.Dx()), 1))
	}, in.Palette)
}

// signature returns a block as a part in one quiet colour.
func (in Inks) signature(b *font.Block) Part {
	c := in.Palette.At(0)
	if IsLight(in.Palette) {
		c = in.Palette.At(1)
	}
	part := lettered(b, func(int, font.Letter) color.NRGBA { return c }, in.Palette)
	part.Weight = 0.34
	return part
}

func lettered(b *font.Block, colorOf func(int, font.Letter) color.NRGBA, p palette.Palette) Part {
	part := Part{Dots: b.Cells, Colors: map[image.Point]color.NRGBA{}, Flat: new(cells.Set), Capital: b.Size}
	if b.Size >= 11 { // tall letters would look spindly
		part.Weight = 0.48
	}
	for i, l := range b.Letters {
		c := colorOf(i, l)
		for d := range l.Ink.All() {
			part.Colors[d] = c
		}
	}
	part.tint(b.Colors, p)
	return part
}

// picture returns dots as a part, in their own colours where they have them.
func (in Inks) picture(dots *cells.Set, own cells.Colors) Part {
	back := dots.Bounds().Min.Mul(-1)
	part := Part{Dots: dots.Moved(back), Colors: map[image.Point]color.NRGBA{}, Flat: new(cells.Set)}
	last := float64(max(dots.Bounds().Dx()-1, 1))
	for d := range part.Dots.All() {
		part.Colors[d] = in.spread(float64(d.X) / last)
	}
	part.tint(own.Moved(back), in.Palette)
	return part
}

// tint gives dots their own colours. One that makes up some of the outline must
// show on the page, and is changed if it does not; one inside stays as it is.
func (p Part) tint(own cells.Colors, on palette.Palette) {
	inside, outline := map[color.NRGBA]int{}, map[color.NRGBA]int{}
	for d := range p.Dots.All() {
		c, ok := own.At(d)
		if !ok {
			continue
		}
		p.Flat.Add(d)
		p.Colors[d] = c
		if p.Dots.Has(d.Add(image.Pt(1, 0))) && p.Dots.Has(d.Add(image.Pt(-1, 0))) && p.Dots.Has(d.Add(image.Pt(0, 1))) && p.Dots.Has(d.Add(image.Pt(0, -1))) {
			inside[c]++
		} else {
			outline[c]++
		}
	}
	// A photograph fills its rectangle, and its shadows belong to it.
	if size := p.Dots.Bounds().Size(); p.Flat.Len() == size.X*size.Y && len(inside) > 4 {
		return
	}
	shown := map[color.NRGBA]color.NRGBA{}
	for c, n := range outline {
		if 12*n > inside[c] {
			shown[c] = Visible(c, on)
		}
	}
	for d := range p.Flat.All() {
		if c, ok := shown[p.Colors[d]]; ok {
			p.Colors[d] = c
		}
	}
}
