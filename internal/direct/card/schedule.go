package card

import (
	"container/heap"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
)

// A scheduler gives each dot a collision and a time. It works backwards from the
// finished message at generation 0, so its generations are negative: seen that
// way, a block bursts into two gliders, which have to get past the blocks that
// still stand. Of all that could burst next, it takes the one whose gliders get
// clear of the message first.
//
// It cannot get stuck. Some collision frees the end of the top row whatever stands
// beside and below it, and waiting long enough clears any glider from the way.
type scheduler struct {
	page    image.Rectangle // the blocks and the cells beside them
	dots    map[image.Point]*dot
	queue   optionQueue
	planned []track
}

type dot struct {
	at      image.Point // in dots
	planned bool
	built   int       // the generation from which its block stands, once planned
	waiting []*option // of other dots, that this one is in the way of
}

// An option is one way to build one dot.
type option struct {
	dot     *dot
	method  *method
	latest  int // no later generation will do
	cleared int // how many of the method's obstacles are dealt with
	lead    int // added to latest to rank it, in ticks
	order   int // breaks ties
}

// ticks is the number of steps of rank in a generation.
const ticks = 64

func (o *option) rank() int { return o.latest*ticks + o.lead }

// A method is a collision with the places where a standing block would spoil it.
type method struct {
	collision
	obstacles []obstacle // nearest first
}

type obstacle struct {
	offset image.Point // in dots
	until  int         // the last generation in which a block there is in the way
}

// schedule returns the tracks that write dots, whose top left is 0,0.
func schedule(ctx context.Context, dots []image.Point, message image.Rectangle) ([]track, error) {
	s := scheduler{page: message.Inset(-1), dots: make(map[image.Point]*dot, len(dots))}
	for _, p := range dots {
		s.dots[p] = &dot{at: p}
	}
	methods := newMethods(min(message.Dx(), message.Dy())/writePitch + 1)
	for i, p := range dots {
		for j := range methods {
			s.offer(&option{dot: s.dots[p], method: &methods[j], lead: s.lead(p, &methods[j]), order: i*len(methods) + j})
		}
	}
	for left := len(dots); left > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(s.queue) == 0 {
			return nil, errors.New("no glider can reach the remaining dots")
		}
		if s.try(heap.Pop(&s.queue).(*option)) {
			left--
		}
	}
	return s.planned, nil
}

// newMethods finds each collision's obstacles, up to depth dots along its lanes.
func newMethods(depth int) []method {
	const width = 3 // in dots; no collision reaches further to the side of a lane
	standing := newTrack([]shape{newShape(points(block))}, image.Point{}).moved(image.Point{}, -forever)
	var methods []method
	for _, r := range collisions() {
		m := method{collision: r}
		seen := map[image.Point]bool{{}: true}
		for along := -width; along <= depth+width; along++ {
			for _, g := range r.gliders() {
				for aside := -width; aside <= width; aside++ {
					offset := g.heading.Mul(-along).Add(image.Pt(aside, 0))
					if seen[offset] {
						continue
					}
					seen[offset] = true
					other := standing.moved(offset.Mul(writePitch), 0)
					if until, found := r.clash(&other, image.Rectangle{}); found {
						m.obstacles = append(m.obstacles, obstacle{offset, until})
					}
				}
			}
		}
		methods = append(methods, m)
	}
	return methods
}

// lead turns the time at which a dot is built into the time at which its
// gliders pass a line on their side of the page.
//
// What limits the pace is the crossing of gliders from one side. Any two pairs
// can pass that line 19 generations apart. But one glider of a pair trails the
// other, so pairs that follow each other along the side need only 7, and a
// slight slope in the ranks lines them up so.
func (s *scheduler) lead(at image.Point, m *method) int {
	const slope = 12 // generations from one end of a side to the other
	r := m.moved(at.Mul(writePitch), 0)
	inwards := r[0].heading.Add(r[1].heading).Div(2)
	centre := s.page.Min.Add(s.page.Max).Mul(gliderPeriod / 2)
	progress := func(t *track) int {
		return dotProduct(t.reach.Min.Add(t.reach.Max).Div(2).Sub(centre), inwards)
	}
	first, second := &r[0], &r[1]
	if progress(first) < progress(second) {
		first, second = second, first
	}
	along := second.heading.Sub(inwards)
	extent := func(axis image.Point) int { return whole.Abs(dotProduct(s.page.Size(), axis)) }
	passes := -(progress(first)+progress(second))/2 - extent(inwards)
	return passes*ticks + slope*ticks*dotProduct(at.Mul(writePitch).Sub(s.page.Size().Div(2)), along)/extent(along)
}

func dotProduct(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }

// offer queues o, unless it has to wait for a dot in its way.
func (s *scheduler) offer(o *option) {
	if o.dot.planned {
		return
	}
	for ; o.cleared < len(o.method.obstacles); o.cleared++ {
		obstacle := o.method.obstacles[o.cleared]
		other := s.dots[o.dot.at.Add(obstacle.offset)]
		if other == nil {
			continue
		}
		if !other.planned {
			other.waiting = append(other.waiting, o)
			return
		}
		o.latest = min(o.latest, other.built-obstacle.until-1)
	}
	heap.Push(&s.queue, o)
}

// try plans o at its latest generation if it can, and queues it again if not.
func (s *scheduler) try(o *option) bool {
	if o.dot.planned {
		return false
	}
	r := o.method.moved(o.dot.at.Mul(writePitch), o.latest)
	// The newest tracks are the likeliest to be in the way.
	for i := range slices.Backward(s.planned) {
		other := &s.planned[i]
		if !r.hits(other, s.page) {
			continue
		}
		for r.hits(other, s.page) {
			r = r.moved(image.Point{}, -1)
			o.latest--
		}
		heap.Push(&s.queue, o)
		return false
	}
	s.planned = append(s.planned, r[:]...)
	o.dot.planned, o.dot.built = true, o.latest
	for _, other := range o.dot.waiting {
		s.offer(other)
	}
	return true
}

// An optionQueue is a heap with the highest rank on top.
type optionQueue []*option

func (q optionQueue) Len() int      { return len(q) }
func (q optionQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q optionQueue) Less(i, j int) bool {
	if a, b := q[i].rank(), q[j].rank(); a != b {
		return a > b
	}
	return q[i].order < q[j].order
}
func (q *optionQueue) Push(x any) { *q = append(*q, x.(*option)) }
func (q *optionQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
