package tiles

import (
	"github.com/liferender/liferender/internal/cells"
)

// sweepEvery is in generations. Waiting spares the tiles that an oscillator
// only touches now and then from being recycled and made again each period.
const sweepEvery = 256

// A job is one tile's part in a step.
type job struct {
	tile   *tile
	rows   uint64 // to compute
	change change // the outcome
}

// Step moves on by one generation, or straight to a later goal once every tile sleeps. After a
// [*memory.Error] the world stays whole, at the last generation that it reached, and can go no further.
func (w *World) Step(goal int64) error {
	if w.err != nil {
		return w.err
	}
	work := w.Rate()
	if work == 0 {
		w.generation, w.work = goal, w.work+goal-w.generation
		return nil
	}
	if useful := min(work/workPerWorker, int64(len(w.awake)/jobsPerWorker)); useful > 1 {
		w.computeInParallel(useful)
	} else {
		w.compute(w.awake)
	}
	w.generation++
	w.work += work
	if w.seeded {
		w.seeded = false
		for _, j := range w.awake {
			j.tile.due = j.rows
		}
	}
	w.schedule()
	return nil
}

// compute writes the next generation of the jobs' tiles. It reads only the
// current phase and writes only the other, so jobs may run in any order.
func (w *World) compute(jobs []job) {
	p, phase := w.program, w.phase()
	for i := range jobs {
		j := &jobs[i]
		if t := j.tile; p.planes == 0 {
			j.change = p.step(&t.block, phase, j.rows, t.inside(), &t.live[phase^1])
		} else {
			j.change = p.stepDying(t, phase, j.rows)
		}
	}
}

// schedule turns the finished jobs into those of the next step.
func (w *World) schedule() {
	phase := w.phase()
	for i, jobs := 0, w.awake; i < len(jobs); i++ { // not over those that it adds
		j := &jobs[i]
		if j.change.rows == 0 {
			continue
		}
		w.outdate(j.tile, phase)
		w.spread(j.tile, j.change)
		if j.tile.mirrors {
			w.mirror(j.tile, j.change)
		}
	}
	kept, jobs := 0, w.awake
	for i := range jobs {
		t := jobs[i].tile
		rows := t.due & t.onBoard
		t.due = 0
		if rows == 0 {
			t.asleep = allRows
			w.doze(t)
			continue
		}
		if jobs[kept].rows = rows; kept != i {
			jobs[kept].tile = t
		}
		kept++
	}
	w.awake = w.awake[:kept]
	if w.generation%sweepEvery == 0 || kept == 0 {
		w.sweep()
	}
}

// spread makes due every row, in and around the awake tile t, that c can affect.
//
// Which borders changed is as good as random, so masks take the place of
// branches: each neighbour is given its rows, which may be none.
func (w *World) spread(t *tile, c change) {
	const last = cells.Side - 1
	beside := c.rows | c.rows<<1 | c.rows>>1
	t.due |= beside
	if (c.rows|c.columns)&(1|1<<last) == 0 {
		return
	}
	above, below := c.rows<<last, c.rows>>last
	left, right := -(c.columns & 1), -(c.columns >> last)
	near := &t.near
	roused := near[northWest].give(above&left) | near[north].give(above) | near[northEast].give(above&right) |
		near[west].give(beside&left) | near[east].give(beside&right) |
		near[southWest].give(below&left) | near[south].give(below) | near[southEast].give(below&right)
	if roused != 0 {
		w.rouse(t, &[places]uint64{
			above & left, above, above & right,
			beside & left, 0, beside & right,
			below & left, below, below & right,
		})
	}
}

// give makes rows due, and returns them if t is asleep.
func (t *tile) give(rows uint64) uint64 {
	t.due |= rows
	return rows & t.asleep
}

// rouse wakes the neighbours of t that were given rows, making any that are missing.
func (w *World) rouse(t *tile, given *[places]uint64) {
	for place, rows := range given {
		n := t.near[place]
		if rows&n.asleep == 0 {
			continue
		}
		if n == &w.void {
			key := t.key.Add(offset(place))
			if !cells.Rect(key).Overlaps(w.rect) {
				continue
			}
			if n = w.createBeside(t, key); n == nil {
				continue
			}
			n.due = rows
		}
		w.enlist(n)
	}
}

// enlist wakes t, which is asleep.
func (w *World) enlist(t *tile) {
	t.asleep = 0
	w.awake = append(w.awake, job{tile: t})
}
