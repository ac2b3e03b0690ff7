package build

import (
	"context"
	"errors"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
)

// WritePitch is the tightest at which two gliders can add a block to the corner
// of a solid area. Ponds would need 7.
const WritePitch = 5

// A Writing says what Write is to build.
type Writing struct {
	Messages [][]Dot
	// Each stays alone in the View for Rest generations.
	View image.Rectangle
	Rest int
	// Lead is the least generations before the first collision.
	Lead int
	// Solo is true if the first two gliders should meet well before any others.
	Solo bool
	// Clears is true if the last message must be gone when the first stands as it did in generation 0.
	Clears bool
}

// Write returns gliders, two for each dot, that collide to leave a block for each dot of
// the first message, and nothing else. Nearly all of them start outside the view.
//
// A glider for each block then erases it, and the next is written; after the last, the first again.
func Write(ctx context.Context, w Writing) (*Construction, error) {
	acts := make([]act, 2*len(w.Messages))
	group, planning := errgroup.WithContext(ctx)
	group.SetLimit(2)
	for i := range acts {
		group.Go(func() (err error) {
			acts[i], err = schedule(planning, w.Messages[i/2], i%2*2-1)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	again := acts[0]
	if w.Solo {
		acts[0] = again.withSolo()
	}
	return newPlay(w, append(acts, again)).construction(ctx)
}

// An act is the writing or the erasing of a message: a collision for each dot.
type act []*collision

func (a act) delayed(generations int) act {
	later := make(act, len(a))
	for i, c := range a {
		later[i] = new(c.moved(image.Point{}, generations))
	}
	return later
}

// withSolo returns a with one of its first collisions well before the rest, if there is room for that.
func (a act) withSolo() act {
	const lead = 96
	for _, c := range slices.SortedStableFunc(slices.Values(a), func(c, d *collision) int { return c.site.epoch - d.site.epoch }) {
		early := c.moved(image.Point{}, a.during().first-lead-c.site.epoch)
		if !slices.ContainsFunc(a, func(other *collision) bool {
			return other != c && slices.ContainsFunc(other.gliders, func(g track) bool { return early.hits(&g, everywhere) })
		}) {
			solo := slices.Clone(a)
			solo[slices.Index(a, c)] = &early
			return solo
		}
	}
	return a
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
// if b erases, to its blocks before they have gone. All the blocks of both lie within bounds.
func (a act) meets(b act, delay int, bErases bool, bounds image.Rectangle) bool {
	// Two lanes that lead there cross no further out than this.
	near, over := bounds.Inset(-max(bounds.Dx(), bounds.Dy())/2-32), b.during().last
	for _, c := range a {
		c := c.moved(image.Point{}, delay)
		if !slices.ContainsFunc(c.gliders, func(g track) bool { return g.entry(near) <= over }) {
			continue
		}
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
	Writing
	bounds image.Rectangle // of all blocks, and the cells beside them
	acts   []act
	// start is generation 0 of the card.
	start int
}

func newPlay(w Writing, acts []act) *play {
	const (
		share    = 12 // at the start, at most one glider in so many is in view,
		few      = 24 // and at most so many in all
		patience = 24 // generations between two tries of when an act can start
	)
	entries := acts[0].entries(w.View)
	p := &play{w, blocksAt(slices.Concat(w.Messages...)).Bounds().Inset(-2), acts[:1:1], min(entries[min(len(entries)/share, few)]-1, acts[0].during().first-w.Lead)}
	for i, a := range acts[1:] {
		// No glider comes into view or onto the page while a message rests, and no dot
		// is lit while one stands.
		delay := p.acts[i&^1].during().last + w.Rest - a.entries(w.View.Union(p.bounds).Inset(-1))[0] + 1
		if i%2 == 1 {
			delay = max(delay, p.acts[i].during().last-a.during().first)
		}
		if w.Clears && i == len(acts)-2 {
			delay = max(delay, p.acts[i].during().last+1-p.start)
		}
		meets := func(delay int) bool {
			for j, b := range slices.Backward(p.acts) {
				if a.meets(b, delay, j == i && i%2 == 1, p.bounds) {
					return true
				}
			}
			return false
		}
		for meets(delay) {
			delay += patience
		}
		p.acts = append(p.acts, a.delayed(delay))
	}
	return p
}

// everywhere, as the place of still lifes, lets no two gliders graze.
var everywhere = image.Rect(-forever, -forever, forever, forever)

// construction returns the play's generation 0, once it has been seen to work.
func (p *play) construction(ctx context.Context) (*Construction, error) {
	c := newConstruction()
	first := slices.MinFunc(p.acts[0], func(a, b *collision) int { return a.site.epoch - b.site.epoch })
	c.Contact, c.Spot = first.site.epoch-p.start, p.Messages[0][slices.Index(p.acts[0], first)].At
	for _, dots := range p.Messages {
		c.Lamps = append(c.Lamps, lampsAt(dots, blockSize))
	}
	for i, a := range p.acts {
		message, erases := i/2%len(p.Messages), i%2 == 1
		for j, d := range p.Messages[message] {
			timed, last := a[j].moved(image.Point{}, -p.start), forever
			for _, g := range timed.gliders {
				c.add(g.cells(0), image.Point{}, d.Color)
				c.actors = append(c.actors, actor{g, interval{0, g.epoch - 1}, d.Color})
			}
			lit := script.Span{On: int64(timed.site.still()), Off: Never}
			if erases {
				last = timed.site.still()
			} else if i+1 < len(p.acts) {
				last, lit.Off = p.acts[i+1][j].site.epoch-p.start-1, int64(p.acts[i+1][j].hit()-p.start)
			}
			if c.actors = append(c.actors, actor{timed.site, interval{timed.site.epoch, last}, d.Color}); !erases {
				c.Lamps[message][j].Lit = append(c.Lamps[message][j].Lit, lit)
			}
		}
		if end := a.during().last - p.start; erases {
			c.Gone = append(c.Gone, end)
		} else {
			c.Stands = append(c.Stands, end)
		}
	}
	return c, p.verify(ctx, c)
}

// verify runs c, and wants the bounds to hold each message alone, and in the end the whole plane to.
func (p *play) verify(ctx context.Context, c *Construction) error {
	world, err := newWorld(c.Seed)
	if err != nil {
		return err
	}
	// HashLife leaps over the long flights of a large message.
	const manyCells = 5000
	if c.Seed.Len() > manyCells {
		if leaping, ok := engine.Leaping(world); ok {
			world = leaping
		}
	}
	for i, stands := range c.Stands {
		if err := world.Advance(ctx, int64(stands)-world.Generation()); err != nil {
			return err
		}
		got := &world.Field().Live
		if i < len(c.Stands)-1 {
			got = got.Cropped(p.bounds)
		}
		if !got.Equal(blocksAt(p.Messages[i%len(p.Messages)])) {
			return errors.New("the gliders miss the message; try another style")
		}
	}
	return nil
}
