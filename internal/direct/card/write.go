package card

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
)

// WritePitch is the tightest at which two gliders can add a block to the corner
// of a solid area. Ponds would need 7.
const WritePitch = 5

// ErrBlocked is the error of Write if the emblems leave gliders no way through.
var ErrBlocked = errors.New("the emblems are in the way of the gliders")

// Write returns gliders, two for each dot, that collide to leave a block for each
// dot and nothing else. Nearly all of them start outside the view.
//
// If there are more messages, each stays alone in the view for rest generations.
// A glider for each block then erases it, and the next is written; after the last,
// the first again, with the twinklers in the same phase as before. A twinkler that
// is in the way is taken off the page.
func Write(ctx context.Context, page *Page, view image.Rectangle, rest int) (*Card, error) {
	for _, m := range page.Messages {
		if err := check(m); err != nil {
			return nil, err
		}
	}
	for {
		acts, err := planActs(ctx, page)
		blocked, ok := errors.AsType[blockedError](err)
		switch {
		case err == nil:
			return newPlay(page, acts, view, rest).card(ctx)
		case !ok:
			return nil, err
		case blocked.ornament >= len(page.Twinklers):
			return nil, ErrBlocked
		}
		// They come in pairs, on opposite sides.
		page.Twinklers = slices.Delete(page.Twinklers, blocked.ornament&^1, blocked.ornament|1+1)
	}
}

// An act is the writing or the erasing of a message: a collision for each dot.
type act []*collision

// planActs returns those that write each message, and between them those that erase.
func planActs(ctx context.Context, page *Page) (acts []act, err error) {
	var ornaments []track
	for _, t := range page.Twinklers {
		ornaments = append(ornaments, t.track())
	}
	for _, d := range page.emblemDots() {
		ornaments = append(ornaments, standingBlock().moved(d.at, 0))
	}
	for _, m := range page.Messages {
		for _, direction := range []int{-1, 1}[:min(len(page.Messages), 2)] {
			a, err := schedule(ctx, m.dots(), direction, ornaments)
			if err != nil {
				return nil, err
			}
			acts = append(acts, a)
		}
	}
	if len(acts) > 1 {
		acts = append(acts, acts[0])
	}
	return acts, nil
}

func (a act) delayed(generations int) act {
	later := make(act, len(a))
	for i, c := range a {
		later[i] = new(c.moved(image.Point{}, generations))
	}
	return later
}

// entries returns when each glider comes into view, in order.
func (a act) entries(view image.Rectangle) (entries []int) {
	for _, c := range a {
		for i := range c.gliders {
			entries = append(entries, c.gliders[i].entry(view))
		}
	}
	slices.Sort(entries)
	return entries
}

// during returns the generations from its first collision to the end of its last.
func (a act) during() interval {
	all := interval{forever, -forever}
	for _, c := range a {
		all = interval{min(all.first, c.site.epoch), max(all.last, c.site.still())}
	}
	return all
}

// meets reports whether a, delayed, would come too close to the gliders of b; and
// if b erases, to its blocks before they have gone.
func (a act) meets(b act, delay int, bErases bool) bool {
	for _, c := range a {
		c := c.moved(image.Point{}, delay)
		for _, other := range b {
			for i := range other.gliders {
				if c.hitsAny(&other.gliders[i], bErases) {
					return true
				}
			}
			if !bErases {
				continue
			}
			standing := standingBlock().moved(other.site.at, 0)
			if c.hits(&other.site, everywhere) || c.clash(&standing, everywhere).first < other.site.epoch {
				return true
			}
		}
	}
	return false
}

// hitsAny reports whether c's gliders come too close to one, or if withSite, its site.
func (c *collision) hitsAny(glider *track, withSite bool) bool {
	return slices.ContainsFunc(c.gliders, func(g track) bool { return g.hits(glider, everywhere) }) || withSite && c.site.hits(glider, everywhere)
}

// A play is acts that have their times.
type play struct {
	page *Page
	acts []act
	// start is generation 0 of the card.
	start int
}

func newPlay(page *Page, acts []act, view image.Rectangle, rest int) *play {
	const (
		share    = 12 // at the start, at most one glider in so many is in view,
		few      = 24 // and at most so many in all
		minimum  = 16 // generations before the first collision
		patience = 24 // generations between two tries of when an act can start
	)
	entries := acts[0].entries(view)
	p := &play{page, acts[:1:1], min(entries[min(len(entries)/share, few)]-1, acts[0].during().first-minimum)}
	for i, a := range acts[1:] {
		// No glider comes into view or onto the page while a message rests, and no dot
		// is lit while one stands.
		delay := p.acts[i&^1].during().last + rest - a.entries(view.Union(page.Bounds.Inset(-2)).Inset(-1))[0] + 1
		if i%2 == 1 {
			delay = max(delay, p.acts[i].during().last-a.during().first)
		}
		meets := func(delay int) bool {
			for j, b := range slices.Backward(p.acts) {
				if a.meets(b, delay, j == i && i%2 == 1) {
					return true
				}
			}
			return false
		}
		period := page.Period()
		for delay = whole.CeilDiv(delay, period) * period; meets(delay); {
			delay += whole.CeilDiv(patience, period) * period
		}
		p.acts = append(p.acts, a.delayed(delay))
	}
	return p
}

// everywhere, as the place of still lifes, lets no two gliders graze.
var everywhere = image.Rect(-forever, -forever, forever, forever)

// card returns the play's generation 0, once it has been seen to work.
func (p *play) card(ctx context.Context) (*Card, error) {
	c := newCard()
	for _, d := range c.addStanding(p.page, nil, block) {
		c.actors = append(c.actors, actor{standingBlock().moved(d.at, 0), interval{0, forever}, d.color})
	}
	for _, t := range p.page.Twinklers {
		c.actors = append(c.actors, actor{newTrack([]shape{t.envelope()}, image.Point{}), interval{0, forever}, t.Color})
	}
	c.Contact = p.acts[0].during().first - p.start
	for i, a := range p.acts {
		m := p.page.Messages[i/2%len(p.page.Messages)]
		for j, d := range m.dots() {
			timed, last := a[j].moved(image.Point{}, -p.start), forever
			for _, g := range timed.gliders {
				c.add(g.cells(0), image.Point{}, d.color)
				c.actors = append(c.actors, actor{g, interval{0, g.epoch - 1}, d.color})
			}
			if i%2 == 1 {
				last = timed.site.still()
			} else if i+1 < len(p.acts) {
				last = p.acts[i+1][j].site.epoch - p.start - 1
			}
			c.actors = append(c.actors, actor{timed.site, interval{timed.site.epoch, last}, d.color})
		}
		if i%2 == 1 {
			continue
		}
		c.Stands = append(c.Stands, a.during().last-p.start)
		for j, l := range m.lamps(p.page.Light, blockSize) {
			if l.On = int64(a[j].site.still() - p.start); i+1 < len(p.acts) {
				l.Off = int64(p.acts[i+1][j].hit() - p.start)
			}
			c.Lamps = append(c.Lamps, l)
		}
	}
	return c, p.verify(ctx, c)
}

// verify runs c, and wants the page's bounds to hold each message and the
// ornaments alone, and in the end the whole plane to.
func (p *play) verify(ctx context.Context, c *Card) error {
	world, err := newWorld(c.Seed)
	if err != nil {
		return err
	}
	for i, stands := range c.Stands {
		if err := world.Advance(ctx, int64(stands)-world.Generation()); err != nil {
			return err
		}
		got, want := &world.Field().Live, blocksAt(slices.Concat(p.page.Messages[i%len(p.page.Messages)].dots(), p.page.emblemDots()))
		for _, t := range p.page.Twinklers {
			want.AddSet(cells.Of(t.cells(stands)...), image.Point{})
		}
		if i < len(c.Stands)-1 {
			near := p.page.Bounds.Inset(-2)
			got, want = got.Cropped(near), want.Cropped(near)
		}
		if !got.Equal(want) {
			return errors.New("the gliders miss the message; try another style")
		}
	}
	return nil
}
