package life

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Draft is one world with its marks, which has yet to get its place on a canvas.
type Draft struct {
	*script.Run
	pace.Timing
	// Framed is the part of the page that the stage was chosen for.
	Framed  image.Rectangle
	Summary string
	Notes   script.Notes
	Graph   *marks.Graph // nil for none

	// The bar goes below the stage, and inset leaves room for rulers to its left and above.
	bar   marks.Bar
	plot  marks.Plot
	inset image.Point
	marks *script.Marks // nil for none
}

// begin starts a draft with its timing.
func (d *setup) begin(p pace.Plan, e direct.Economy) (*Draft, error) {
	if d.tile != nil && d.tile.Plan != nil {
		p = *d.tile.Plan
	}
	timing, err := d.pacer().Timing(p, e)
	return &Draft{Timing: timing, Run: &script.Run{Seed: d.seed, World: d.early, Timeline: p.Line, Generation: func(take int) int64 {
		if lap := len(p.Listed) - 1; lap > 0 && p.Line.Loop {
			return d.o.Start + int64(take/lap)*p.Listed[lap] + p.Listed[take%lap]
		} else if p.Listed != nil {
			return d.o.Start + p.Listed[take]
		}
		return min(d.o.Start+int64(take)*int64(p.Step), cmp.Or(d.o.Until, math.MaxInt64))
	}}}, err
}

// record is Run.Record, which settles the length too.
func (s *Draft) record(moments []script.Moment, c func(float64) camera.View) {
	s.Record(moments, c)
	s.Entries, s.Ticks = s.Timeline.Length()
}

// delay moves s so many generations on, and its view by d.
func (s *Draft) delay(generations int64, d image.Point) {
	was := *s.Run
	s.Generation = func(take int) int64 { return was.Generation(take) + generations }
	s.Subject = func(take int) image.Rectangle { return was.Subject(take).Add(d) }
	s.Camera = func(position float64) camera.View {
		view := was.Camera(position)
		view.Anchor = view.Anchor.Add(d)
		return view
	}
}

// Size returns the pixels that it takes.
func (s *Draft) Size() image.Point { return s.Look.Stage.Add(s.inset).Add(image.Pt(0, s.bar.Height)) }

// Layers returns its own, with their top left at a point. They show one entry throughout, unless that is nil.
func (s *Draft) Layers(at image.Point, only *timeline.Entry) (all []script.Layer) {
	box, cells := image.Rectangle{Max: s.Size()}.Add(at), &script.Life{Run: s.Run, Only: only}
	if page := s.Look.Palette.Background(); s.Size() != s.Look.Stage && page.A != 0 && !s.Look.Clear {
		all = append(all, script.Flat(page, box))
	}
	all = append(all, script.Layer{Content: cells, Box: image.Rectangle{Max: s.Look.Stage}.Add(at).Add(s.inset)})
	if s.marks != nil {
		own := *s.marks
		own.Of = cells
		all = append(all, script.Layer{Content: &own, Box: box})
	}
	if s.bar.Graph && s.Graph != nil {
		all = append(all, s.Graph.Layer(cells, s.plot).Moved(at))
	}
	return all
}

// Script returns that of the draft alone.
func (s *Draft) Script() *script.Script {
	whole := s.Timing.Script(s.Size(), script.Scene{Ticks: s.Ticks, Layers: s.Layers(image.Point{}, nil)})
	whole.Loops, whole.Summary, whole.Notes = s.Timeline.Loop, s.Summary, slices.Clone(s.Notes)
	return whole
}

// Describe says in a few words what its takes are, after what they make, if that is not "".
func (s *Draft) Describe(what string) string {
	switch {
	case what != "":
	case s.Generation(0) == s.Latest():
		what = fmt.Sprintf("generation %d", s.Generation(0))
	default:
		what = fmt.Sprintf("generations %d to %d", s.Generation(0), s.Latest())
	}
	if s.Step > 1 && s.Timeline.Takes > 1 {
		what += fmt.Sprintf(" in steps of %d", s.Step)
	}
	return what
}
