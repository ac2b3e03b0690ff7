package card

import (
	"image"
	"math"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font"
)

// Content is what a card is to show.
type Content struct {
	// Texts has the ways to set each message, and Signature those for what goes
	// below the last one.
	Texts     [][]*font.Block
	Signature []*font.Block
	// Picture, if not nil, goes with the first message, or is that.
	Picture *cells.Set
	Colors  cells.Colors

	Inks     Inks
	Occasion *Occasion
}

// A Grain says how closely dots may stand.
type Grain struct {
	// Pitch is the least cells from one to the next. At 1, they are the cells.
	Pitch int
	// Fixed keeps to that pitch, for dots that no light joins up.
	Fixed bool
	// Size is that of what stands for a dot.
	Size int
	// Twinkles is true if oscillators can stand around the message.
	Twinkles bool
}

// A Page is content that has its places, in cells.
type Page struct {
	// Messages stand one after another, and the rest stands throughout.
	Messages  []Message
	Emblems   []Emblem
	Twinklers []Twinkler
	// Bounds holds all of it but the twinklers, and View has a margin too. It has
	// the canvas's shape, if that is given.
	Bounds, View image.Rectangle
	Light        Light
}

// Dots returns how many the messages have in all.
func (p *Page) Dots() (n int) {
	for _, m := range p.Messages {
		n += m.Dots()
	}
	return n
}

func (p *Page) emblemDots() (all []dot) {
	for _, e := range p.Emblems {
		all = append(all, e.dots()...)
	}
	return all
}

// move moves all that is on a page that has no twinklers yet.
func (p *Page) move(d image.Point) {
	for i, m := range p.Messages {
		p.Messages[i] = m.moved(d)
	}
	for i := range p.Emblems {
		p.Emblems[i].at = p.Emblems[i].at.Add(d)
	}
	p.Bounds, p.View = p.Bounds.Add(d), p.View.Add(d)
}

// usualShape is that of the canvas that a free layout tries to fill.
var usualShape = image.Pt(1750, 1000)

// Lay returns the page on which the greeting is largest. A zero side of the
// canvas is free. apart, from 1 up, scales the space between emblems and messages.
func Lay(c Content, g Grain, canvas image.Point, apart float64) *Page {
	l := layout{Content: c, Grain: g, canvas: canvas, shape: canvas, apart: apart}
	if canvas.X == 0 || canvas.Y == 0 {
		l.shape = usualShape
	}
	ways := make([][]way, max(len(c.Texts), 1))
	for i := range ways {
		ways[i] = l.ways(i)
	}
	// The page suits the message that needs most of it, and the others then fill it.
	var best *Page
	var bestScore float64
	var room image.Rectangle
	longest := 0
	for i := range ways {
		if l.bestIn(ways[i], l.shape).score(l.shape) < l.bestIn(ways[longest], l.shape).score(l.shape) {
			longest = i
		}
	}
	for _, w := range ways[longest] {
		for _, above := range []float64{0, 0.3, 0.5, 0.8} {
			page := l.page(w, above)
			// Of two that are alike, the one that fills the shape better looks better.
			size := page.View.Size()
			scale := fit(size, l.shape)
			if score := w.merit * scale * math.Pow(scale*scale*float64(size.X*size.Y), 0.3); score > bestScore {
				best, bestScore, room = page, score, w.message.bounds()
			}
		}
	}
	main := best.Messages[0]
	best.Messages = nil
	for i := range ways {
		m := main
		if i != longest {
			m = l.filling(ways[i], room.Size())
		}
		best.Messages = append(best.Messages, m.moved(centred(m.bounds(), room)))
		best.Bounds = best.Bounds.Union(best.Messages[i].bounds())
	}
	l.finish(best)
	return best
}

type layout struct {
	Content
	Grain
	canvas, shape image.Point
	apart         float64
}

// A way is one arrangement of a message.
type way struct {
	message Message
	// merit is the height of its capitals in cells, less for awkward lines.
	merit float64
}

func (w way) score(room image.Point) float64 { return w.merit * fit(w.message.bounds().Size(), room) }

// fit returns by how much size can grow within room.
func fit(size, room image.Point) float64 {
	return min(float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
}

func centred(r, in image.Rectangle) image.Point {
	return in.Min.Add(in.Max).Sub(r.Min).Sub(r.Max).Div(2)
}

func (l *layout) bestIn(ways []way, room image.Point) way {
	best := ways[0]
	for _, w := range ways {
		if w.score(room) > best.score(room) {
			best = w
		}
	}
	return best
}

// filling returns the best of the ways for some room, spread out to fill it.
func (l *layout) filling(ways []way, room image.Point) Message {
	m := l.bestIn(ways, room).message
	least := m[0].Pitch
	for _, p := range m {
		least = min(least, p.Pitch)
	}
	// Whole cells of the least pitch keep the proportions nearly.
	wider := min(int(fit(m.bounds().Size(), room)*float64(least)), widest*l.Pitch)
	if wider <= least || l.Fixed {
		return m
	}
	m = m.moved(m.bounds().Min.Mul(-1))
	for i := range m {
		middle := m[i].bounds().Min.Add(m[i].bounds().Max).Mul(wider).Div(2 * least)
		m[i].Pitch = m[i].Pitch * wider / least
		m[i].At = middle.Sub(m[i].bounds().Size().Div(2)).Add(inset(m[i].Pitch))
	}
	return m
}

// widest is how many times the least pitch a part may have.
const widest = 3

// sized returns p at the least size from which ok holds, or else at the largest.
func (l *layout) sized(p Part, ok func(Part) bool) Part {
	p.Pitch = l.Pitch
	if l.Fixed || l.Pitch == 1 {
		// The dots are doubled instead, if there are not too many.
		if !ok(p) && (p.Dots.Len() <= 160 || l.Pitch == 1 && p.Dots.Len() <= 700) {
			return p.enlarged(2)
		}
		return p
	}
	for !ok(p) && p.Pitch < widest*l.Pitch {
		p.Pitch++
	}
	return p
}

func (p Part) capital() float64 { return float64(p.Capital * p.Pitch) }

// ways returns the arrangements of message i.
func (l *layout) ways(i int) (ways []way) {
	var picture *Part
	if i == 0 && l.Picture != nil {
		picture = new(l.Inks.picture(l.Picture, l.Colors))
		picture.Pitch = l.Pitch
	}
	signatures := []*font.Block{nil}
	if i >= len(l.Texts)-1 && l.Signature != nil {
		signatures = l.Signature[:min(len(l.Signature), 3)]
	}
	for _, signature := range signatures {
		if len(l.Texts) == 0 {
			// A picture counts as letters a third of its height.
			picture.Capital = max(picture.Dots.Bounds().Dy()/3, 7)
			ways = append(ways, l.signed(*picture, signature))
			continue
		}
		for _, block := range l.Texts[i] {
			text := l.Inks.text(block)
			if picture == nil {
				w := l.signed(text, signature)
				w.merit *= 1 - 0.5*block.Awkward
				ways = append(ways, w)
				continue
			}
			size := picture.bounds().Size()
			for _, beside := range []bool{true, false} {
				w := l.signed(l.sized(text, func(p Part) bool {
					if beside {
						return 10*p.bounds().Dy() >= 6*size.Y || p.capital() >= 0.35*float64(size.Y)
					}
					return p.bounds().Dx() >= size.X && p.capital() >= 0.22*float64(size.Y)
				}), signature)
				gap := int(0.6 * w.message[0].capital())
				w.message, w.merit = joined(Message{*picture}, w.message, beside, gap), w.merit*(1-0.5*block.Awkward)
				// A larger greeting is no gain if it makes the picture small.
				w.merit = math.Sqrt(w.merit * float64(size.Y) / 3)
				ways = append(ways, w)
			}
		}
	}
	return ways
}

// signed puts a signature, unless that is nil, below a greeting that it makes
// large enough to stand out from it.
func (l *layout) signed(greeting Part, block *font.Block) way {
	if greeting.Pitch == 0 {
		greeting.Pitch = l.Pitch
	}
	if block == nil {
		return way{Message{greeting}, greeting.capital()}
	}
	signature := l.Inks.signature(block)
	signature.Pitch = l.Pitch
	least, ratio := greeting.Pitch, 1.6
	if greeting.Capital >= 11 { // such faces have small letters that are short for their capitals
		ratio = 1.85
	}
	greeting = l.sized(greeting, func(p Part) bool {
		return p.Pitch >= least && p.capital() >= ratio*signature.capital() && 9*p.bounds().Dx() >= 10*signature.bounds().Dx()
	})
	gap := max(int(0.3*greeting.capital()), 3*l.Pitch)
	// A signature that is too small to read is a loss too.
	merit := math.Pow(greeting.capital(), 0.6) * math.Pow(1.6*signature.capital(), 0.4) * (1 - 0.5*block.Awkward)
	if lines := block.Letters[len(block.Letters)-1].Line; lines > 0 {
		merit *= math.Pow(0.85, float64(lines))
	}
	return way{joined(Message{greeting}, Message{signature}, false, gap), merit}
}

// joined puts b to the right of a or below it, with their middles in line.
func joined(a, b Message, beside bool, gap int) Message {
	first, second := a.bounds(), b.bounds()
	d := centred(second, first)
	if beside {
		d.X = first.Max.X + gap - second.Min.X
	} else {
		d.Y = first.Max.Y + gap - second.Min.Y
	}
	return append(a[:len(a):len(a)], b.moved(d)...)
}

// page puts the occasion's emblem above a message, as high as a share of its
// width; or if that is 0, on both its flanks.
func (l *layout) page(w way, above float64) *Page {
	flanked := above == 0
	page, room := &Page{Messages: []Message{w.message}}, w.message.bounds()
	if page.Bounds = room; l.Occasion != nil {
		// A drawing needs some twenty dots of height.
		e := Emblem{figures: l.Occasion.emblem, pitch: l.Pitch, palette: l.Inks.Palette, height: max(int(above*float64(room.Dx())), 20*l.Pitch)}
		if flanked {
			e.height = max(min(room.Dy(), room.Dx()/3), 18*l.Pitch)
		}
		r, gap := e.bounds(), int(l.apart*float64(max(3*l.Pitch, e.height/6)))
		if e.at = centred(r, room); flanked {
			other := e
			e.at.X = room.Min.X - gap - r.Max.X
			other.flipped = true
			other.at.X += room.Max.X + gap - other.bounds().Min.X
			page.Emblems = []Emblem{e, other}
		} else {
			e.at.Y = room.Min.Y - gap - r.Max.Y
			page.Emblems = []Emblem{e}
		}
	}
	for _, e := range page.Emblems {
		page.Bounds = page.Bounds.Union(e.bounds())
	}
	page.View = l.view(page)
	return page
}

// view returns the bounds of a page with an even margin.
func (l *layout) view(page *Page) image.Rectangle {
	size, pitch := page.Bounds.Size(), 0
	for _, p := range page.Messages[0] {
		pitch = max(pitch, p.Pitch)
	}
	margin := max(min(size.X, size.Y)/8+max(size.X, size.Y)/40, 5*pitch/2)
	switch {
	case l.canvas.X > 0 && l.canvas.X <= 256: // an emoji has no pixels to spare
		margin = pitch
	case l.Pitch == 1: // the cells need room to spread
		margin = max(margin, 5)
	case l.canvas.X > 0:
		margin = max(min(max(size.X, size.Y)/18, min(size.X, size.Y)/8), 3*pitch/2)
	}
	return page.Bounds.Inset(-margin)
}

// finish gives a page its final view and its twinklers, and puts the top left of
// its messages at 0,0.
func (l *layout) finish(page *Page) {
	var room image.Rectangle
	for _, m := range page.Messages {
		room = room.Union(m.bounds())
	}
	page.move(room.Min.Add(inset(page.Messages[0][0].Pitch)).Mul(-1))
	view := l.view(page).Add(inset(l.Size))
	size := view.Size()
	if l.canvas.X > 0 && l.canvas.Y > 0 {
		scale := fit(size, l.canvas)
		size = image.Pt(int(float64(l.canvas.X)/scale), int(float64(l.canvas.Y)/scale))
	} else {
		// A post has no good place for a sliver or a tower.
		size = image.Pt(max(size.X, size.Y*4/5), max(size.Y, size.X*2/5))
	}
	spare := size.Sub(view.Size()).Div(2)
	page.View = image.Rectangle{view.Min.Sub(spare), view.Max.Add(spare)}
	if l.Occasion != nil && l.Twinkles {
		page.Twinklers = l.Occasion.scatter(page, l.Inks.Palette)
	}
}
