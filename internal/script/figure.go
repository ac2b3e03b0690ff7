package script

import (
	"image"
	"image/color"
	"slices"
	"sort"

	"github.com/liferender/liferender/internal/script/timeline"
)

// A Figure is several panels on one canvas.
type Figure struct {
	Size  image.Point
	Tiles []Tile
	// Mat is laid over the background between the tiles.
	Mat color.NRGBA
	// Marks are its own, such as a title.
	Marks []Mark
}

// A Tile is the panel of a Script, at a place on the canvas.
type Tile struct {
	Script *Script
	At     image.Point
	// Shots are those of the Script that it shows, each from its Tick on. With
	// none, it shows each shot of the clip as it comes.
	Shots []timeline.Shot
}

// ShotFor returns what t shows during a shot of the whole clip.
func (t Tile) ShotFor(whole timeline.Shot) timeline.Shot {
	if t.Shots == nil {
		return whole
	}
	return t.Shots[max(sort.Search(len(t.Shots), func(i int) bool { return t.Shots[i].Tick > whole.Tick })-1, 0)]
}

// Tiles returns those of the canvas: a figure's, or else s itself.
func (s *Script) Tiles() []Tile {
	if s.Figure != nil {
		return s.Figure.Tiles
	}
	return []Tile{{Script: s}}
}

// ListShots returns those of s, each with its Tick.
func (s *Script) ListShots() (all []timeline.Shot) {
	tick := 0
	for shot := range s.Timeline.Shots() {
		shot.Tick, tick = tick, tick+shot.Ticks
		all = append(all, shot)
	}
	return all
}

// Script returns one that plays f for so many ticks, and is otherwise that of its
// first tile. It has a shot wherever any tile has one.
func (f *Figure) Script(ticks int) *Script {
	starts := []int{0, ticks}
	for _, t := range f.Tiles {
		for _, shot := range t.Shots {
			starts = append(starts, min(shot.Tick, ticks))
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	s := *f.Tiles[0].Script
	s.Figure, s.Shots, s.Ticks, s.Notes = f, len(starts)-1, ticks, nil
	s.Timeline.Listed = make([]timeline.Shot, s.Shots)
	for i, tick := range starts[:s.Shots] {
		shot := f.Tiles[0].ShotFor(timeline.Shot{Tick: tick})
		shot.Tick, shot.Ticks = tick, starts[i+1]-tick
		s.Timeline.Listed[i] = shot
	}
	return &s
}
