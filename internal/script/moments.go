package script

import (
	"cmp"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Moment is the world at one tick: a generation, with a share Mix of another.
type Moment struct {
	Generation, Other int64
	Mix               float64
}

// Moments returns one for each tick of r.
func (r *Run) Moments() (all []Moment) {
	for entry := range r.Timeline.Entries() {
		for range entry.Ticks {
			all = append(all, Moment{r.Generation(entry.From), r.Generation(entry.To), entry.Mix})
		}
	}
	return all
}

// Record makes r a run in which the world and the camera each go their own way, a
// tick at a time. r must have its stage, and c may give views of the page.
//
// The ticks that show one generation share a take for as long as their views are
// near enough for one window to hold them.
func (r *Run) Record(moments []Moment, onPage camera.Camera) {
	lattice := r.Look.Lattice
	c := func(tick float64) camera.View { return onPage(tick).On(lattice) }
	rec := recorder{stage: r.Look.Stage, board: r.Seed.Board.Rect(), latest: map[int64]int{}}
	var entries []timeline.Entry
	var before camera.View
	for tick, m := range moments {
		view := c(float64(tick))
		if tick > 0 && view == before && m == moments[tick-1] {
			entries[len(entries)-1].Ticks++
			continue
		}
		entry := timeline.Entry{From: rec.record(m.Generation, view), Mix: m.Mix, Ticks: 1, Tick: tick}
		if entry.To = entry.From; m.Mix > 0 {
			entry.To = rec.record(m.Other, view)
		}
		entries, before = append(entries, entry), view
	}

	// Takes are numbered by generation, whichever way time runs.
	slices.SortStableFunc(rec.takes, func(a, b take) int { return cmp.Compare(a.generation, b.generation) })
	numbers, generations, windows := make([]int, len(rec.takes)), make([]int64, len(rec.takes)), make([]camera.Window, len(rec.takes))
	for i, t := range rec.takes {
		numbers[t.recorded], generations[i], windows[i] = i, t.generation, t.window
	}
	for i, entry := range entries {
		entries[i].From, entries[i].To = numbers[entry.From], numbers[entry.To]
	}
	r.Timeline = timeline.Timeline{Takes: len(rec.takes), Tween: r.Timeline.Tween, Listed: entries}
	r.Camera, r.windows = c, windows
	r.Generation = func(take int) int64 { return generations[take] }
}

type take struct {
	generation int64
	window     camera.Window
	recorded   int
}

type recorder struct {
	stage  image.Point
	board  image.Rectangle
	takes  []take
	latest map[int64]int // by generation
}

// record returns a take of a generation that holds a view.
func (r *recorder) record(generation int64, view camera.View) int {
	window := view.Window(view.Cells(r.stage).Intersect(r.board))
	if i, ok := r.latest[generation]; ok && view.Window(r.takes[i].window.Rect()) == r.takes[i].window {
		both := view.Window(window.Rect().Union(r.takes[i].window.Rect()))
		if both.Cols <= window.Cols*3/2+8 && both.Rows <= window.Rows*3/2+8 {
			r.takes[i].window = both
			return i
		}
	}
	r.latest[generation] = len(r.takes)
	r.takes = append(r.takes, take{generation, window, len(r.takes)})
	return len(r.takes) - 1
}
