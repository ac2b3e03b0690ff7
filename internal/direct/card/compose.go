package card

import (
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/source/font"
)

// Sizes of type are heights of a capital, in units of the sheet.
const (
	largestHero, usualNote, leastNote = 0.25, 0.027, 0.0145
	// leastPixels is the least height at which small print can be read.
	leastPixels = 6.5
	// longestLine of a note is in capitals: about 55 letters.
	longestLine = 36
)

// A room is where words may go: a box, or the part of it that is inside.
type room struct {
	box    image.Rectangle
	inside func(x, y float64) bool
}

// A stack is what goes into one room, from the top.
type stack struct {
	*measures
	// leadShare is the size of the rest of the greeting, beside the hero's.
	leadShare float64
	logo      bool
}

// A column is a stack that has its sizes and its places.
type column struct {
	stack
	ways  [parts]*way // nil for a part that is not there
	sizes [parts]float64
	boxes [parts]image.Rectangle
	logo  image.Rectangle
	// anchor is the share of each line that is left of x.
	x, anchor float64
	// ease is the share of their usual size that the small parts have.
	ease, merit float64
}

// bounds returns the box of the parts from one up to another.
func (c *column) bounds(first, last part) (r image.Rectangle) {
	for _, box := range c.boxes[first : last+1] {
		r = r.Union(box)
	}
	return r
}

// margins returns the free part of the sheet, less a share of the unit on each side, or the margin that is given.
func (s *sheet) margins(share float64, cell int) image.Rectangle {
	if s.isEmoji() {
		share /= 3
	}
	inset := s.pixels(share)
	if s.o.Margin != nil {
		inset = *s.o.Margin * cell
	}
	return s.free.Intersect(s.stage.Inset(inset))
}

// compose returns the column in which a stack looks best in a room, or nil if it cannot be read there.
func (s *sheet) compose(st stack, r room) (best *column) {
	least := max(leastNote*s.unit, leastPixels)
	for _, ease := range []float64{1, 0.88, 0.76, 0.65, 0} {
		small := max(ease*usualNote*s.unit, least)
		for i := range max(len(st.measures[hero]), 1) {
			c := column{stack: st, ease: small / max(usualNote*s.unit, least)}
			if st.measures[hero] != nil {
				if c.ways[hero] = &st.measures[hero][i]; c.ways[hero].Widths == nil || i > 0 && slices.Equal(c.ways[hero].Widths, st.measures[hero][i-1].Widths) {
					continue
				}
			}
			for _, narrower := range []float64{1, 0.8, 0.62} {
				if tried := s.enlarge(c, r, small, narrower); tried != nil && (best == nil || tried.merit > best.merit) {
					best = tried
				}
			}
		}
	}
	return best
}

// enlarge gives the hero of c the largest size at which all fits. Its small parts have
// a size, and keep to a share of the room's width.
func (s *sheet) enlarge(c column, r room, small, narrower float64) *column {
	width := narrower * float64(r.box.Dx())
	c.sizes[note], c.sizes[from] = small, small
	low, high := max(1.3*small, leastPixels), largestHero*s.unit
	if c.measures[note] == nil && c.measures[from] == nil {
		low = leastPixels
	}
	if w := c.ways[hero]; w != nil && c.measures[lead] == nil && c.measures[tail] == nil && w.Width() < 2 {
		high *= 1.8 // a numeral that stands alone
	}
	if s.isEmoji() {
		high *= 2.5
	}
	fits := func(size float64) bool {
		c.sizes[hero] = size
		c.sizes[lead] = min(max(c.leadShare*size, 1.35*small), size)
		c.sizes[tail] = c.sizes[lead]
		return c.wrap(width) && s.place(&c, r)
	}
	if !fits(low) {
		return nil
	}
	for range 9 {
		if middle := math.Sqrt(low * max(high, low)); fits(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	fits(low)
	c.merit = math.Pow(low, 0.8) * math.Pow(c.ease, 1.5)
	if c.ways[lead] != nil {
		c.merit *= math.Pow(c.sizes[lead], 0.2)
	}
	// What a line more costs each part, and a break in the greeting that reads badly.
	for p, w := range c.ways {
		if w != nil {
			c.merit *= math.Pow([parts]float64{0.85, 0.88, 0.85, 0.985, 0.8}[p], float64(len(w.Widths)-1))
		}
		if w != nil && part(p) < note {
			c.merit *= 1 - 0.3*float64(w.awkward)
		}
	}
	return &c
}

// wrap gives each part but the hero the fewest lines in which it fits a width. The
// rest of the greeting may shrink somewhat instead.
func (c *column) wrap(width float64) bool {
	for p := range parts {
		if p == hero || c.measures[p] == nil {
			continue
		}
		size, widest := c.sizes[p], width
		if p < note {
			size = max(0.7*size, min(size, 1.2*c.sizes[note]))
		} else {
			widest = min(width, longestLine*size)
		}
		i := slices.IndexFunc(c.measures[p], func(w way) bool { return w.Widths != nil && w.Width()*size <= widest })
		if i < 0 {
			return false
		}
		c.ways[p] = &c.measures[p][i]
		c.sizes[p] = min(c.sizes[p], widest/c.ways[p].Width())
	}
	if c.ways[lead] != nil && c.ways[tail] != nil {
		c.sizes[lead] = min(c.sizes[lead], c.sizes[tail])
		c.sizes[tail] = c.sizes[lead]
	}
	return true
}

// place stacks the parts of c in the middle of a room, and reports whether they fit.
func (s *sheet) place(c *column, r room) bool {
	var tops [parts]float64
	y, above := 0.0, parts
	for p, w := range c.ways {
		if w == nil {
			continue
		}
		switch {
		case above == parts:
		case part(p) < note:
			y += 0.3*c.sizes[lead] + 0.07*c.sizes[hero]
		case above < note:
			y += 1.3*c.sizes[p] + 0.14*c.sizes[hero]
		default:
			y += 1.35 * c.sizes[p]
		}
		tops[p], y, above = y, y+w.Height()*c.sizes[p], part(p)
	}
	var logo image.Point
	if c.stack.logo {
		if above != parts {
			y += 1.7 * c.sizes[from]
		}
		if above < note {
			y += 0.14 * c.sizes[hero]
		}
		logo = s.logoSize(c.ease, r.box.Size())
	}
	top := float64(r.box.Min.Y) + (float64(r.box.Dy()-logo.Y)-y)/2
	c.anchor = map[font.Align]float64{font.Center: 0.5, font.Right: 1}[s.Lettering.Align]
	widest := float64(logo.X)
	for p, w := range c.ways {
		if w != nil {
			widest = max(widest, w.Width()*c.sizes[p])
		}
	}
	c.x = float64(r.box.Min.X+r.box.Max.X)/2 + (c.anchor-0.5)*widest
	fits := top >= float64(r.box.Min.Y) && widest <= float64(r.box.Dx())+1e-6
	box := func(width, top, height float64) image.Rectangle {
		left := c.x - c.anchor*width
		if r.inside != nil {
			fits = fits && r.inside(left, top) && r.inside(left+width, top) && r.inside(left, top+height) && r.inside(left+width, top+height) && r.inside(c.x, top)
		}
		return image.Rect(int(left), int(top), int(math.Ceil(left+width)), int(math.Ceil(top+height)))
	}
	for p, w := range c.ways {
		c.boxes[p] = image.Rectangle{}
		for i := 0; w != nil && i < len(w.Widths); i++ {
			each := w.Height() * c.sizes[p] / float64(len(w.Widths))
			c.boxes[p] = c.boxes[p].Union(box(w.Widths[i]*c.sizes[p], top+tops[p]+float64(i)*each, each))
		}
	}
	if c.stack.logo {
		c.logo = box(float64(logo.X), top+y, float64(logo.Y))
	}
	return fits
}

// logoSize returns the room for the logo. In a set that does not depend on its shape, which may differ.
func (s *sheet) logoSize(ease float64, room image.Point) image.Point {
	side := 0.125 * s.unit * math.Sqrt(ease)
	if s.Set != nil {
		return image.Pt(min(int(2.6*side), room.X), int(0.8*side))
	}
	return s.logo.SizeFor(side, image.Pt(min(room.X, int(3.6*side)), int(1.1*side)))
}

// tooLong returns the error for words that fit no room.
func (s *sheet) tooLong(m *measures) error {
	blamed, longest := hero, 0.0
	for p, ways := range m {
		if ways != nil && ways[0].Width() > longest {
			blamed, longest = part(p), ways[0].Width()
		}
	}
	return (fault.Usage | fault.TooLarge).Errorf(partOptions[blamed], "does not fit this %s card of %dx%d at a size that can be read; use fewer words, or a larger --size", s.style.name, s.size.X, s.size.Y)
}

// A page is all that a card has laid out.
type page struct {
	// greeting and rest are the same column, unless they have a room each.
	greeting, rest *column
	// picture is the box of the image or the photograph, if there is one beside the words.
	picture image.Rectangle
}

// boxes returns those of all that is on p.
func (p *page) boxes() []image.Rectangle {
	all := slices.Concat(p.greeting.boxes[:note], p.rest.boxes[note:], []image.Rectangle{p.rest.logo, p.picture})
	return slices.DeleteFunc(all, image.Rectangle.Empty)
}

// shapeWay returns the way of something of a fixed shape that stands for a hero, with capitals so high.
func shapeWay(size image.Point, capital float64) way {
	return way{Extent: layout.Extent{Widths: []float64{float64(size.X) / capital}, Ascent: float64(size.Y) / capital}}
}

// lay composes the card in a room. A picture, if its shape is not zero, goes above or beside the words.
func (s *sheet) lay(st stack, r room, picture image.Point) (p *page) {
	if picture == (image.Point{}) {
		if c := s.compose(st, r); c != nil {
			return &page{greeting: c, rest: c}
		}
		return nil
	}
	if st.measures[hero] == nil { // the picture stands for it
		st.measures = new(*st.measures)
		st.measures[hero] = []way{shapeWay(picture, float64(max(picture.X, picture.Y))/3.4)}
		if p = s.lay(st, r, image.Point{}); p != nil {
			p.picture = p.greeting.boxes[hero]
		}
		return p
	}
	gap, size := s.pixels(0.045), r.box.Size()
	beside := 2*size.X > 3*size.Y && picture.X < 2*picture.Y
	for _, share := range []float64{0.52, 0.42, 0.3} {
		words, own := r, layout.Contain(picture, image.Pt(size.X, int(share*float64(size.Y))))
		if words.box.Min.Y += own.Y + gap; beside {
			own = layout.Contain(picture, image.Pt(int(0.8*share*float64(size.X)), size.Y))
			words.box = r.box
			words.box.Min.X += own.X + gap
		}
		c := s.compose(st, words)
		if c == nil {
			continue
		}
		// The words are in the middle of their room, so this puts the two in the middle of all.
		box, spare := layout.Centred(own, r.box), words.box.Size().Sub(c.bounds(lead, from).Union(c.logo).Size()).Div(2)
		if beside {
			box = box.Add(image.Pt(r.box.Min.X+spare.X-box.Min.X, 0))
		} else {
			box = box.Add(image.Pt(0, r.box.Min.Y+spare.Y-box.Min.Y))
		}
		if p = (&page{c, c, box}); c.ease > 0.8 && c.sizes[hero] > 0.06*s.unit {
			break
		}
	}
	return p
}

// pictureShape returns that of the image or the photograph that goes beside the words, or zero.
func (s *sheet) pictureShape() image.Point {
	switch {
	case s.image != nil:
		return s.image.Shape()
	case s.Photo == nil:
		return image.Point{}
	case s.Set != nil:
		return image.Pt(4, 3)
	}
	return s.Photo.Bounds().Size()
}

// stack returns all that the card has to stack.
func (s *sheet) stack(leadShare float64) stack { return stack{s.measured, leadShare, s.logo != nil} }
