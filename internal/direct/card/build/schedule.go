package build

import (
	"container/heap"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/whole"
)

// A scheduler gives each dot a collision and a time, so that no glider meets
// anything but its target.
//
// Erasing, it starts from the whole message at generation 0. Of all the blocks
// that a glider could reach, it takes the one that can go first, and so on.
// Writing is the same backwards, so its generations are negative: seen that way a
// block bursts into two gliders, which have to get past those that still stand.
//
// On a lattice it cannot get stuck. Some collision frees the end of the top
// row whatever stands beside and below it, and waiting long enough clears any
// glider from the way.
type scheduler struct {
	direction int             // in which time runs: 1 to erase, -1 to write
	page      image.Rectangle // the message and the cells beside it
	targets   []target
	// bands has the targets that are near a diagonal, by which way it slopes.
	bands   [2]map[int][]*target
	queue   optionQueue
	planned []track
}

type target struct {
	at        image.Point
	collision *collision // nil until it is planned
	time      int
	waiting   []*option // of other targets, that this one is in the way of
}

// An option is one way to deal with one target.
type option struct {
	target  *target
	method  *method
	time    int // no sooner one will do; a generation, times the direction
	cleared int // how many of the targets near its lanes are dealt with
	lead    int // added to time to rank it, in ticks
	order   int // breaks ties
}

// ticks is the number of steps of rank in a generation.
const ticks = 64

func (o *option) rank() int { return o.time*ticks + o.lead }

// A method is a collision, and what is known of the blocks that could spoil it.
type method struct {
	collision
	// waits has how long after a block at an offset it may come, or noWait.
	waits map[image.Point]int
}

const noWait = -forever

// ErrBlocked is the error of Write if no glider can reach some dots, which lie on no lattice.
var ErrBlocked = errors.New("no glider can reach the remaining dots")

// schedule returns a collision for each dot, at its place and time.
func schedule(ctx context.Context, dots []Dot, direction int) ([]*collision, error) {
	s := scheduler{direction: direction, page: blocksAt(dots).Bounds().Inset(-1), targets: make([]target, len(dots))}
	for i, d := range dots {
		s.targets[i].at = d.At
	}
	s.findBands()
	ways := erasers()
	if direction < 0 {
		ways = writers()
	}
	for j, way := range ways {
		m := &method{way, map[image.Point]int{}}
		for i := range s.targets {
			t := &s.targets[i]
			s.offer(&option{target: t, method: m, time: s.soonest(t.at), lead: s.lead(t.at, m), order: i*len(ways) + j})
		}
	}
	for left := len(dots); left > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if len(s.queue) == 0 {
			return nil, ErrBlocked
		}
		if s.try(heap.Pop(&s.queue).(*option)) {
			left--
		}
	}
	all := make([]*collision, len(dots))
	for i := range all {
		all[i] = s.targets[i].collision
	}
	return all, nil
}

// soonest keeps a dot waiting for those to its left, so that a message comes and goes as a pen would write it.
func (s *scheduler) soonest(at image.Point) int {
	const sweep = 200 // generations from one side to the other
	if s.direction < 0 {
		return sweep * (s.page.Max.X - at.X) / s.page.Dx()
	}
	return sweep * (at.X - s.page.Min.X) / s.page.Dx()
}

func diagonals(p image.Point) [2]int { return [2]int{p.X - p.Y, p.X + p.Y} }

func (s *scheduler) findBands() {
	const reach = 13 // no collision or lane is wider
	for slope := range s.bands {
		on := map[int][]*target{}
		for i := range s.targets {
			d := diagonals(s.targets[i].at)[slope]
			on[d] = append(on[d], &s.targets[i])
		}
		s.bands[slope] = map[int][]*target{}
		for d := range on {
			for near := d - reach; near <= d+reach; near++ {
				s.bands[slope][d] = append(s.bands[slope][d], on[near]...)
			}
		}
	}
}

// lead turns the time at which a dot is dealt with into the time at which its
// gliders pass a line on their side of the page.
//
// What limits the pace of writing is the crossing of gliders from one side. Any
// two pairs can pass that line 19 generations apart. But one glider of a pair
// trails the other, so pairs that follow each other along the side need only 7,
// and a slight slope in the ranks lines them up so.
func (s *scheduler) lead(at image.Point, m *method) int {
	const slope = 12 // generations from one end of a side to the other
	c := m.moved(at, 0)
	if len(c.gliders) == 1 {
		return -c.gliders[0].entry(s.page) * ticks / 4
	}
	first, second := &c.gliders[0], &c.gliders[1]
	inwards := first.heading.Add(second.heading).Div(2)
	centre := s.page.Min.Add(s.page.Max).Mul(gliderPeriod / 2)
	progress := func(t *track) int {
		return dotProduct(t.reach.Min.Add(t.reach.Max).Div(2).Sub(centre), inwards)
	}
	if progress(first) < progress(second) {
		first, second = second, first
	}
	along := second.heading.Sub(inwards)
	extent := func(axis image.Point) int { return whole.Abs(dotProduct(s.page.Size(), axis)) }
	passes := -(progress(first)+progress(second))/2 - extent(inwards)
	return -passes*ticks - slope*ticks*dotProduct(at.Sub(s.page.Min).Sub(s.page.Size().Div(2)), along)/extent(along)
}

func dotProduct(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }

// wait returns how long after a block at an offset is dealt with m may be.
func (s *scheduler) wait(m *method, offset image.Point) int {
	wait, known := m.waits[offset]
	if !known {
		other := standingBlock().moved(offset, 0)
		during := m.clash(&other, image.Rectangle{})
		switch {
		case during.empty() || offset == image.Point{}:
			wait = noWait
		case s.direction < 0:
			wait = during.last + 1
		default:
			wait = -during.first
		}
		m.waits[offset] = wait
	}
	return wait
}

// offer queues o, unless it has to wait for a target in its way.
func (s *scheduler) offer(o *option) {
	if o.target.collision != nil {
		return
	}
	d := diagonals(o.target.at)
	falling, rising := s.bands[0][d[0]], s.bands[1][d[1]]
	for ; o.cleared < len(falling)+len(rising); o.cleared++ {
		var other *target
		if o.cleared < len(falling) {
			other = falling[o.cleared]
		} else {
			other = rising[o.cleared-len(falling)]
		}
		wait := s.wait(o.method, other.at.Sub(o.target.at))
		if wait == noWait {
			continue
		}
		if other.collision == nil {
			other.waiting = append(other.waiting, o)
			return
		}
		o.time = max(o.time, other.time+wait)
	}
	heap.Push(&s.queue, o)
}

// try plans o at its soonest time if it can, and queues it again if not.
func (s *scheduler) try(o *option) bool {
	if o.target.collision != nil {
		return false
	}
	c := o.method.moved(o.target.at, s.direction*o.time)
	// The newest tracks are the likeliest to be in the way.
	for i := range slices.Backward(s.planned) {
		other := &s.planned[i]
		if !c.hits(other, s.page) {
			continue
		}
		for c.hits(other, s.page) {
			c.move(image.Point{}, s.direction)
			o.time++
		}
		heap.Push(&s.queue, o)
		return false
	}
	s.planned = append(append(s.planned, c.gliders...), c.site)
	o.target.collision, o.target.time = &c, o.time
	for _, other := range o.target.waiting {
		s.offer(other)
	}
	return true
}

// An optionQueue is a heap with the lowest rank on top.
type optionQueue []*option

func (q optionQueue) Len() int      { return len(q) }
func (q optionQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q optionQueue) Less(i, j int) bool {
	if a, b := q[i].rank(), q[j].rank(); a != b {
		return a < b
	}
	return q[i].order < q[j].order
}
func (q *optionQueue) Push(x any) { *q = append(*q, x.(*option)) }
func (q *optionQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
