package engine

import (
	"context"
	"image"
	"math/bits"
	"sync"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

var everywhere = rule.Board{}.Rect()

// A Splice joins runs into a world that repeats. Each takes over from the one before behind
// a front that crosses the plane, so every cell that the front is not touching obeys the rule.
type Splice struct {
	// Run returns a new world for each of so many Runs, which start Between generations apart.
	Run           func(ctx context.Context, number int) (World, error)
	Runs, Between int
	// Wait is for how many generations a run stands still, while the front uncovers it.
	Wait int
	// Arrival returns when the front reaches a cell, from 0 to Between-1 generations after a start.
	Arrival func(cell image.Point) int
	// The world's generation First is Offset after the start of run 0.
	First  int64
	Offset int

	// arrivals has a cells.Stack for each tile, with a plane for each bit.
	arrivals sync.Map
}

// World returns that of s at a generation, which is First or later.
func (s *Splice) World(ctx context.Context, generation int64) (World, error) {
	w := &spliced{Splice: s, generation: generation, start: -2}
	return w, w.Advance(ctx, 0)
}

// reached returns the cells of a tile at which the front has arrived by some time.
func (s *Splice) reached(key image.Point, time int) (mask cells.Tile) {
	known, ok := s.arrivals.Load(key)
	if !ok {
		planes := make(cells.Stack, bits.Len(uint(s.Between)))
		for i := range cells.Side * cells.Side {
			x, y := i%cells.Side, i/cells.Side
			at := s.Arrival(cells.Origin(key).Add(image.Pt(x, y)))
			for k := range planes {
				planes[k][y] |= uint64(at>>k&1) << x
			}
		}
		known, _ = s.arrivals.LoadOrStore(key, planes)
	}
	planes := known.(cells.Stack)
	for y := range mask {
		var later uint64 // as far as the lower bits tell
		for k := range planes {
			if time>>k&1 == 0 {
				later |= planes[k][y]
			} else {
				later &= planes[k][y]
			}
		}
		mask[y] = ^later
	}
	return mask
}

type spliced struct {
	*Splice
	generation int64
	// runs has the one behind the front and the one ahead of it, and ages how far each has run.
	runs [2]World
	ages [2]int
	// start counts the runs that have started, and time the generations since the last did.
	start int64
	time  int
	work  int64
	// stacks has the cells, unless it is stale.
	stacks map[image.Point]cells.Stack
	stale  bool
}

func (w *spliced) Generation() int64 { return w.generation }
func (w *spliced) Work() int64       { return w.work }

func (w *spliced) Clone() World {
	c := *w
	c.runs, c.stacks, c.stale = [2]World{w.runs[0].Clone(), w.runs[1].Clone()}, nil, true
	return &c
}

func (w *spliced) Advance(ctx context.Context, n int64) (err error) {
	since := w.generation + n - w.First + int64(w.Offset)
	start, time := since/int64(w.Between), int(since%int64(w.Between))
	for w.start = max(w.start, start-2); w.start < start; w.start++ {
		w.runs[1], w.ages = w.runs[0], [2]int{0, w.ages[0]}
		if w.runs[0], err = w.Run(ctx, int((w.start+1+int64(w.Runs))%int64(w.Runs))); err != nil {
			return err
		}
	}
	for i, run := range w.runs {
		age, before := max(time+i*w.Between-w.Wait, 0), run.Work()
		if err := run.Advance(ctx, int64(age-w.ages[i])); err != nil {
			return err
		}
		w.ages[i], w.work = age, w.work+run.Work()-before
	}
	w.generation, w.time, w.stale = w.generation+n, time, true
	return nil
}

// share adds to dst the part of a tile of run i that shows.
func (w *spliced) share(dst, src cells.Stack, i int, key image.Point) {
	for y, row := range w.reached(key, w.time) {
		for k := range dst {
			dst[k][y] |= src[k][y] & (row ^ -uint64(i))
		}
	}
}

func (w *spliced) eachStack(r image.Rectangle, yield func(image.Point, cells.Stack) bool) {
	if w.stacks == nil {
		w.stacks = map[image.Point]cells.Stack{}
	}
	if w.stale {
		for key, s := range w.stacks {
			if s.Empty() {
				delete(w.stacks, key)
			}
			clear(s)
		}
		for i, run := range w.runs {
			EachStack(run, everywhere, func(key image.Point, s cells.Stack) bool {
				if w.stacks[key] == nil {
					w.stacks[key] = make(cells.Stack, len(s))
				}
				w.share(w.stacks[key], s, i, key)
				return true
			})
		}
		w.stale = false
	}
	for key, s := range w.stacks {
		if cells.Rect(key).Overlaps(r) && !s.Empty() && !yield(key, s) {
			return
		}
	}
}

func (w *spliced) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	w.eachStack(r, func(key image.Point, s cells.Stack) bool { return s[0] == cells.Tile{} || yield(key, &s[0]) })
}

func (w *spliced) Bounds() (r image.Rectangle) {
	for key, live := range Tiles(w, everywhere) {
		r = r.Union(live.Bounds().Add(cells.Origin(key)))
	}
	return r
}

func (w *spliced) Population() int { return PopulationIn(w, everywhere) }

func (w *spliced) Field() *cells.Field {
	all := new(cells.Field)
	for i, run := range w.runs {
		own := run.Field()
		for k := range 1 + len(own.Dying) {
			for key, tile := range own.Plane(k).Tiles() {
				shown := make(cells.Stack, 1)
				w.share(shown, cells.Stack{*tile}, i, key)
				all.Plane(k).AddTile(key, &shown[0])
			}
		}
	}
	return all
}
