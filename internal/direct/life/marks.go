package life

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/marks"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
)

// draft returns that of a story with its marks. If the labels find no
// clear places and the view is open, it makes room and tries again.
func (d *setup) draft(ctx context.Context, story story, e direct.Economy) (*Draft, error) {
	const mostTries = 4
	for d.room = (image.Point{}); ; {
		s, err := story.write(ctx, e)
		if err != nil || !d.o.Makes(format.Pictorial) {
			return s, err
		}
		if err := d.countHeat(ctx, s); err != nil {
			return nil, err
		}
		labels, err := d.placeLabels(ctx, s)
		if err != nil {
			return nil, err
		}
		step := int(math.Ceil(1.5 * d.typeSize / s.Camera(0).Scale()))
		if labels == nil || !labels.Crowded || d.o.HasView() || d.o.Margin != nil || d.tile != nil || d.room.Y >= (mostTries-1)*step {
			return s, cmp.Or(d.note(ctx, s), d.mark(s, labels), d.countGraph(ctx, s))
		}
		d.room = d.room.Add(image.Pt(2*step, step))
	}
}

// annotated reports whether a clip is a diagram, whose view should stay put.
func annotated(o *option.Clip) bool {
	return len(o.Labels) > 0 || o.NumbersCells() || o.ColorBy == option.ByFate || o.ColorBy == option.ByHeat
}

// makeRoom gives s its bar and the room for its rulers, and takes them out of the
// canvas where that is bounded. It also refuses a canvas too large to even work out.
func (d *setup) makeRoom(f *camera.Framing, s *Draft) error {
	if size := f.Subject.Size(); f.Cell > 0 && (f.Stage.X == 0 && size.X > direct.MaxSide/f.Cell || f.Stage.Y == 0 && size.Y > direct.MaxSide/f.Cell) {
		return (fault.Usage | fault.TooLarge).Errorf("cell", "%d makes %dx%d cells more than %d pixels a side; lower it, or set --view or --size",
			f.Cell, size.X, size.Y, direct.MaxSide)
	}
	canvas, _ := f.Frame()
	var err error
	if s.bar, err = d.bar(canvas); err != nil {
		return err
	}
	if d.o.Rulers {
		s.inset = marks.RulerInset(d.lattice.Under(f.Subject), d.rulerSize())
	}
	taken, room := s.inset.Add(image.Pt(0, s.bar.Height)), image.Pt(cmp.Or(f.Stage.X, f.Most.X), cmp.Or(f.Stage.Y, f.Most.Y))
	if s.bar.Height > room.Y*3/4 {
		return fault.Errorf("", "the bar of --caption, --counter or --graph leaves no room for cells in a canvas %d pixels high", room.Y)
	}
	if d.o.Rulers && (taken.X > room.X*3/4 || taken.Y > room.Y*3/4) {
		return fault.Errorf("rulers", "leave no room for cells in a canvas of %dx%d", room.X, room.Y)
	}
	f.Most = f.Most.Sub(taken)
	f.Stage = image.Pt(max(f.Stage.X-taken.X, 0), max(f.Stage.Y-taken.Y, 0))
	return nil
}

// mark gives s the marks that the options ask for.
func (d *setup) mark(s *Draft, labels *marks.Labels) error {
	look := marks.Sheet{Look: &s.Look, Inset: s.inset}
	var parts []marks.Part
	if look.Counts {
		parts = append(parts, marks.Counts(look))
	}
	if labels != nil {
		parts = append(parts, labels.Part(look))
	}
	if d.o.Rulers {
		view, first := func(v camera.View) camera.View { return v }, s.Camera(0)
		if s.Timeline.Loop && !s.Fixed {
			// A loop that travels keeps the numbers of its first lap, or they would break it.
			first.Anchor = first.Anchor.Sub(d.lap.Shift.Mul(int(s.Generation(0)-d.o.Start) / d.lap.Period))
			view = func(camera.View) camera.View { return first }
		}
		parts = append(parts, marks.Rulers(look, d.rulerSize(), view))
	}
	if size := s.Size(); s.bar.Height > 0 {
		bar, err := s.bar.Part(image.Rect(0, size.Y-s.bar.Height, size.X, size.Y), look.Coloring)
		if err != nil {
			return err
		}
		parts = append(parts, bar)
	}
	if parts == nil {
		return nil
	}
	s.Counter.Shown, s.marks = d.o.Counter, &script.Marks{Draw: marks.Join(parts), Page: look.Palette.Background(), Texts: []string{d.o.Caption}}
	for _, l := range d.o.Labels {
		s.marks.Texts = append(s.marks.Texts, l.Text)
	}
	return nil
}

// countGraph gives s its graph, if one is asked for.
func (d *setup) countGraph(ctx context.Context, s *Draft) (err error) {
	if !d.o.Graph {
		return nil
	}
	var ahead int64
	if s.Latest() == 0 { // a still of the seed shows what becomes of it
		f, err := d.survey.Fate(ctx, casualBudget)
		if err != nil {
			return err
		}
		ahead = f.At + f.At/10 + 2*int64(f.Period)
	}
	if s.Graph, err = marks.NewGraph(ctx, s.Run, d.o.Limits, ahead); s.bar.Graph {
		s.plot = marks.InBar(s.Size(), d.typeSize, s.Look.Palette, d.o.Counter)
		s.Counter.Shown, s.plot.Still = true, !d.o.Makes(format.Moving)
	}
	return err
}

func (d *setup) rulerSize() float64 { return math.Round(max(0.7*d.typeSize, 11)) }

// labelled returns r with all that labels point at in some generations, and the room
// that they have asked for. Those that travel are left to leave.
func (d *setup) labelled(r image.Rectangle) image.Rectangle {
	for _, l := range d.o.Labels {
		target, _ := l.Target(float64(max(l.From, d.o.Start)))
		r = r.Union(d.lattice.Cover(target))
	}
	return image.Rectangle{r.Min.Sub(d.room), r.Max.Add(d.room)}
}

// placeLabels returns those of s, or nil if it has none. It notes any that never show.
func (d *setup) placeLabels(ctx context.Context, s *Draft) (*marks.Labels, error) {
	if len(d.o.Labels) == 0 {
		return nil, nil
	}
	first, last := s.Generation(0), s.Latest()
	const fadeSeconds = 0.25
	t := marks.Timing{First: first, Last: last, Fade: fadeSeconds * s.Rate.PerSecond() * float64(last-first) / float64(s.Ticks)}
	if s.Timeline.Loop {
		t.Period, t.Shift = d.lap.Period, d.lap.Shift
	}
	// Many labels must share the stage.
	size := math.Round(max(min(d.typeSize, math.Sqrt(float64(s.Look.Stage.X*s.Look.Stage.Y/len(d.o.Labels)))/6), 12))
	samples, err := samplesOf(ctx, s, size)
	if err != nil {
		return nil, err
	}
	for _, l := range d.o.Labels {
		if !slices.ContainsFunc(samples, func(g *marks.Sample) bool {
			target, _, strength := t.When(l, float64(g.Generation))
			return (strength > 0 || l.From <= last && cmp.Or(l.To, last) >= first) && target.Overlaps(g.View.Cells(s.Look.Stage))
		}) {
			s.Notes.Add("the label %q never shows: it is outside the view or the generations", l.Text)
		}
	}
	labels, err := marks.Place(d.o.Labels, t, d.o.Font, size, s.Look.Stage, samples)
	return labels, fault.Wrap("label", err)
}

// samplesOf returns where the cells are in some frames of s, for labels with type of some size.
func samplesOf(ctx context.Context, s *Draft, size float64) (all []*marks.Sample, err error) {
	const most, mostTiles = 40, 4096
	index := 0
	for entry := range s.Timeline.Entries() {
		if index++; index*most > len(all)*s.Entries && (entry.Mix == 0 || len(all) == 0) {
			all = append(all, marks.NewSample(s.Generation(entry.From), s.ViewOf(entry), s.Look.Stage, size))
		}
	}
	slices.SortStableFunc(all, func(a, b *marks.Sample) int { return cmp.Compare(a.Generation, b.Generation) })
	w := s.World.Clone()
	for _, g := range all {
		if err := w.Advance(ctx, s.Seed.Generation+g.Generation-w.Generation()); err != nil {
			return nil, err
		}
		seen, live := g.View.Cells(s.Look.Stage), new(cells.Set)
		for key, tile := range engine.Tiles(w, seen) {
			if live.AddTile(key, tile); live.TileCount() > mostTiles { // a vast machine is everywhere in its bounds
				g.Add(w.Bounds().Intersect(seen))
				break
			}
		}
		for cell := range live.Cropped(seen).All() {
			g.Add(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
		}
	}
	return all, nil
}

// countHeat says over which generations the changes of s are counted: from the seed,
// or in a loop, over one period.
func (d *setup) countHeat(ctx context.Context, s *Draft) (err error) {
	h := s.Look.Heat
	switch {
	case h == nil:
	case !s.Timeline.Loop:
		h.From, err = engine.Beside(s.World, s.Seed)
	case !s.Fixed:
		return fault.Errorf("color-by", "heat cannot loop with a seed that travels, as it leaves a streak; leave out --loop")
	default:
		h.Until = s.Generation(0) + int64(d.lap.Period)
		h.From, err = engine.Later(ctx, s.World, s.Seed.Generation+s.Generation(0)-s.World.Generation())
	}
	return err
}
