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

// Moments returns one for each tick of s.
func (s *Script) Moments() []Moment {
	all := make([]Moment, 0, s.Ticks)
	for shot := range s.Timeline.Shots() {
		for range shot.Ticks {
			all = append(all, Moment{s.Generation(shot.From), s.Generation(shot.To), shot.Mix})
		}
	}
	return all
}

// Film makes s a clip in which the world and the camera each go their own way, a
// tick at a time. s must have its stage, and c may give views of the page.
//
// The ticks that show one generation share a take for as long as their views are
// near enough for one window to hold them.
func (s *Script) Film(moments []Moment, onPage camera.Camera) {
	lattice := s.Look.Lattice
	c := func(tick float64) camera.View { return onPage(tick).On(lattice) }
	r := recorder{stage: s.Look.Stage, board: s.Seed.Board.Rect(), latest: map[int64]int{}}
	var shots []timeline.Shot
	var before camera.View
	for tick, m := range moments {
		view := c(float64(tick))
		if tick > 0 && view == before && m == moments[tick-1] {
			shots[len(shots)-1].Ticks++
			continue
		}
		shot := timeline.Shot{From: r.record(m.Generation, view), Mix: m.Mix, Ticks: 1, Tick: tick}
		if shot.To = shot.From; m.Mix > 0 {
			shot.To = r.record(m.Other, view)
		}
		shots, before = append(shots, shot), view
	}

	// Takes are numbered by generation, whichever way time runs.
	slices.SortStableFunc(r.takes, func(a, b take) int { return cmp.Compare(a.generation, b.generation) })
	numbers, generations, windows := make([]int, len(r.takes)), make([]int64, len(r.takes)), make([]camera.Window, len(r.takes))
	for i, t := range r.takes {
		numbers[t.recorded], generations[i], windows[i] = i, t.generation, t.window
	}
	for i, shot := range shots {
		shots[i].From, shots[i].To = numbers[shot.From], numbers[shot.To]
	}
	s.Timeline = timeline.Timeline{Takes: len(r.takes), Tween: s.Timeline.Tween, Listed: shots}
	s.Shots, s.Ticks, s.Camera, s.windows = len(shots), len(moments), c, windows
	s.Generation = func(take int) int64 { return generations[take] }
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
