package card

import (
	"image"
	"image/color"
	"math"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/library"
	"github.com/liferender/liferender/palette"
)

// An oscillator is the name of one in the library.
type oscillator string

const blinker, pulsar oscillator = "blinker", "pulsar"

// phases returns all of them, with the middle of the first at the cell 0,0.
func (o oscillator) phases() []shape {
	p, _ := library.Open(string(o))
	r := p.Cells.Bounds()
	first := p.Cells.Live.Moved(r.Min.Add(r.Size().Div(2)).Mul(-1))
	phases := []shape{shapeOf(first)}
	for {
		next := phases[len(phases)-1].next()
		if first.Equal(cells.Of(next.cells(image.Point{})...)) {
			return phases
		}
		phases = append(phases, next)
	}
}

// A Twinkler is an oscillator whose light follows its cells.
type Twinkler struct {
	phases []shape
	At     image.Point
	Color  color.NRGBA
	// shift is how many generations it is ahead, and reach how far its light goes.
	shift int
	reach float64
}

func (t Twinkler) cells(generation int) []image.Point {
	return t.phases[(generation+t.shift)%len(t.phases)].cells(t.At)
}

// Period returns the generations after which all the twinklers repeat.
func (p *Page) Period() int {
	period := 1
	for _, t := range p.Twinklers {
		period = whole.LCM(period, len(t.phases))
	}
	return period
}

// envelope returns the cells that are live in any phase.
func (t Twinkler) envelope() shape {
	var all []image.Point
	for g := range t.phases {
		all = append(all, t.cells(g)...)
	}
	return shapeOf(cells.Of(all...))
}

// track stands for all its phases, and may not even be grazed.
func (t Twinkler) track() track {
	s := t.envelope()
	for y := range s.rows {
		s.rows[y].live = s.rows[y].near
	}
	return newTrack([]shape{s}, image.Point{}).moved(image.Point{}, -forever)
}

func (t Twinkler) lamps() (all []script.Lamp) {
	middle := func(p image.Point) script.Point { return script.Point{X: float64(p.X) + 0.5, Y: float64(p.Y) + 0.5} }
	lamp := func(p image.Point, phases uint32, spacing, radius float64) script.Lamp {
		return script.Lamp{Color: t.Color, Centre: middle(p), Spacing: spacing, Radius: radius, Off: script.Never, Period: len(t.phases), Phases: phases}
	}
	if len(t.phases) == 2 {
		// A blinker is a glint, which is large while it stands and small while it lies.
		for g := range t.phases {
			reach, c := t.reach, middle(t.At)
			if t.cells(g)[0].Y == t.At.Y {
				reach *= 0.62
			}
			l, waist := lamp(t.At, 1<<g, reach*0.75, 0.2), reach/5
			l.Areas = [][]script.Point{
				{{X: c.X, Y: c.Y - reach}, {X: c.X + waist, Y: c.Y}, {X: c.X, Y: c.Y + reach}, {X: c.X - waist, Y: c.Y}},
				{{X: c.X - 0.8*reach, Y: c.Y}, {X: c.X, Y: c.Y - waist}, {X: c.X + 0.8*reach, Y: c.Y}, {X: c.X, Y: c.Y + waist}},
			}
			all = append(all, l)
		}
		return all
	}
	// The halo is steady, which spares a GIF much, and each cell has a lamp within it.
	all = append(all, lamp(t.At, math.MaxUint32, t.reach*0.8, 0))
	ever, phases := new(cells.Set), map[image.Point]uint32{}
	for g := range t.phases {
		for _, p := range t.cells(g) {
			ever.Add(p)
			phases[p] |= 1 << g
		}
	}
	for p := range ever.All() {
		l := lamp(p, phases[p], 0, 0.68)
		l.Lines, l.Matte = [][]script.Point{{middle(p)}}, true
		all = append(all, l)
	}
	return all
}

// scatter puts twinklers in the largest gaps of a page, in pairs on opposite sides.
func (o *Occasion) scatter(page *Page, on palette.Palette) (all []Twinkler) {
	const pulsarReach, pairs = 8, 7
	var taken []image.Point
	for _, m := range page.Messages {
		for _, d := range m.dots() {
			taken = append(taken, d.at)
		}
	}
	for _, e := range page.Emblems {
		for _, b := range e.beads() {
			taken = append(taken, b.at)
			for _, area := range b.areas {
				taken = append(taken, area[1].cell())
			}
		}
	}
	view, step := page.View, max(page.View.Dx()/60, 3)
	opposite := func(p image.Point) image.Point { return image.Pt(view.Min.X+view.Max.X-p.X, p.Y) }
	room := func(p image.Point) float64 {
		// The edge is nearer than it looks, as nothing shines from it.
		least := 1.7 * float64(min(p.X-view.Min.X, view.Max.X-p.X, p.Y-view.Min.Y, view.Max.Y-p.Y))
		for _, q := range taken {
			if d := p.Sub(q); whole.Abs(d.X) < int(least)+1 {
				least = min(least, math.Sqrt(float64(dotProduct(d, d))))
			}
		}
		return least
	}
	rooms := map[image.Point]float64{}
	var spots []image.Point
	for y := view.Min.Y; y < view.Max.Y; y += step {
		for x := view.Min.X; x < (view.Min.X+view.Max.X)/2-2*pulsarReach; x += step {
			if p := image.Pt(x, y); page.suitsTwinkler(p) {
				spots, rooms[p] = append(spots, p), min(room(p), room(opposite(p)))
			}
		}
	}
	size := max(float64(view.Dx())/70, 4.5)
	for i := 0; i < pairs && len(spots) > 0; i++ {
		best := spots[0]
		for _, p := range spots {
			if rooms[p] > rooms[best] {
				best = p
			}
		}
		t := Twinkler{phases: blinker.phases(), reach: size * [...]float64{1.25, 0.8, 1}[i%3]}
		if i%4 == 0 && rooms[best] >= 2.2*pulsarReach {
			t.phases, t.reach = pulsar.phases(), pulsarReach
		}
		if rooms[best] < t.reach+7 {
			break
		}
		for side, p := range [...]image.Point{best, opposite(best)} {
			t.At, t.shift, t.Color = p, i+side, Visible(rgb(o.twinkles[i%len(o.twinkles)]), on)
			all = append(all, t)
		}
		for _, p := range spots {
			rooms[p] = min(rooms[p], 0.75*math.Hypot(float64(p.X-best.X), float64(p.Y-best.Y)))
		}
	}
	return all
}

// suitsTwinkler reports whether p is on a side of the messages that has emblems,
// or the one opposite. Gliders need the other two.
func (p *Page) suitsTwinkler(at image.Point) bool {
	var room image.Rectangle
	for _, m := range p.Messages {
		room = room.Union(m.bounds())
	}
	if len(p.Emblems) > 1 {
		return at.X < room.Min.X+room.Dx()/10
	}
	return at.Y < room.Min.Y || at.X < room.Min.X || at.Y > room.Max.Y+room.Dx()/3
}
