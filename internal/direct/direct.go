// Package direct makes the choices that options leave open, and writes them down
// as a Script. It looks ahead at cells, and never at pixels.
//
// Each kind of clip is a story with a file of its own: run.go, loop.go, keys.go,
// reveal.go, panels.go, and for cards writing.go, burning.go and banner.go.
// A story writes its Script with the steps that they share: pace.go for time,
// stage.go for the canvas and the view, and look.go for the cells.
package direct

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/figure"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Director writes Scripts for one seed and its options: the best, and smaller ones.
type Director struct {
	*setup
	story story
	// Full is the Script with no economy.
	Full *script.Script
}

// A story is one way to write a Script.
type story interface {
	write(ctx context.Context, e Economy) (*script.Script, error)
	terms() terms
}

// terms are what a story asks of those who make its file smaller.
type terms struct {
	// bytes is the size that a GIF stays below if nothing else is asked for.
	bytes int64
	// mustFinish is true if it cannot be cut short, but only shown in larger steps.
	mustFinish bool
	// fine is true if its cells need not be whole pixels.
	fine bool
}

// A setup is what every story starts from.
type setup struct {
	o    Options
	seed *pattern.Pattern
	// early is the world far enough before Options.Start for ages to be exact,
	// and survey looks ahead from Options.Start itself.
	early  engine.World
	survey *survey.Survey
	// lattice lays the cells on the page, in whose units all framing is done.
	lattice cells.Lattice
	// tile is nil unless this is a panel of a figure.
	tile *tiling

	// These are of the Script that was last written: the cells that its labels asked
	// for on each side, the size of its captions, the cycle in which it loops, and the
	// view of the page for which its stage was chosen.
	pageView camera.View
	room     image.Point
	typeSize float64
	lap      fate.Cycle
}

// New directs a clip of seed: a loop if one is asked for or suits it, else a run.
func New(ctx context.Context, seed *pattern.Pattern, o Options) (*Director, error) {
	if o.ColorBy == ByDefault && seed.Tinted {
		o.ColorBy = ByLineage
	}
	if len(o.Keys) > 0 {
		return newKeyed(ctx, seed, o)
	}
	if !o.hasLength() && !o.Loop && !o.makes(format.Moving) && o.Strip == NoStrip {
		// A still is of the last generation, if that is given.
		o.Frames, o.Start, o.Until = 1, max(o.Start, o.Until), 0
	}
	d, err := newSetup(ctx, seed, o, o.latticeFor(seed))
	switch {
	case err != nil:
		return nil, err
	case o.Loop:
		l, err := d.demandLoop(ctx)
		if err != nil {
			return nil, err
		}
		return d.direct(ctx, l.story())
	case o.Camera == CameraReveal:
		r, err := d.newReveal(ctx)
		if err != nil {
			return nil, err
		}
		return d.direct(ctx, r)
	case o.Until > 0:
		return d.direct(ctx, &run{setup: d, length: o.Until - o.Start, pauses: d.usualPauses()})
	case o.hasLength():
		return d.direct(ctx, &run{setup: d})
	}
	f, err := d.survey.Fate(ctx, casualBudget)
	if err != nil {
		return nil, err
	}
	// Heat, and colours that are spread over a seed, are at their best before they repeat.
	if o.ColorBy == ByHeat || o.ColorBy == ByLineage && !seed.Tinted {
		return d.direct(ctx, d.runToEnding(f))
	}
	l, err := d.offerLoop(ctx, f)
	if err != nil {
		return nil, err
	}
	if l != nil {
		// An emitter may repeat while what it leaves behind does not.
		if director, err := d.direct(ctx, l.story()); !errors.Is(err, ErrNoLoop) {
			return director, err
		}
	}
	return d.direct(ctx, d.runToEnding(f))
}

// newSetup runs the world up to Options.Start.
func newSetup(ctx context.Context, seed *pattern.Pattern, o Options, lattice cells.Lattice) (*setup, error) {
	err := o.checkRule(seed)
	if err != nil {
		return nil, err
	}
	if o.ColorBy == ByLineage { // each cell has its own colour, so a tree would save nothing
		if seed, err = seed.Flat(o.Limits.Memory()); err != nil {
			return nil, err
		}
	}
	d := &setup{o: o, seed: seed, lattice: lattice}
	lead := min(o.Start, int64(d.coloring(Economy{}).History()))
	if d.early, err = survey.Skip(ctx, seed, o.Start-lead, o.Limits); err != nil {
		return nil, err
	}
	origin := d.early
	if lead > 0 {
		origin, err = engine.Later(ctx, d.early, lead)
	}
	d.survey = survey.New(seed, origin, lattice)
	return d, err
}

func (d *setup) direct(ctx context.Context, s story) (*Director, error) {
	director := &Director{setup: d, story: s}
	var err error
	director.Full, err = director.Write(ctx, Economy{})
	return director, err
}

// Write returns the Script with the given savings.
func (d *Director) Write(ctx context.Context, e Economy) (*script.Script, error) {
	write := func() (*script.Script, error) { return d.writePanel(ctx, d.story, e) }
	if _, several := d.story.(*panels); several {
		write = func() (*script.Script, error) { return d.story.write(ctx, e) }
	}
	s, err := write()
	if err != nil {
		return nil, err
	}
	if s.Figure == nil {
		s.Notes = append(s.Notes, d.panelNotes(s)...)
	}
	s.Notes = append(s.Notes, d.notes(s)...)
	return s, nil
}

// notes says where a Script differs from what the options might suggest.
func (d *setup) notes(s *script.Script) (notes []string) {
	o := &d.o
	for _, f := range o.Formats {
		if fastest := f.Fastest(); fastest > 0 && cmp.Or(o.FPS, float64(o.Target.FPS)) > float64(fastest) {
			notes = append(notes, fmt.Sprintf("%v plays at most %d frames a second, so it runs at that rate", f, fastest))
		}
	}
	return slices.Concat(notes, o.idleNotes(s), o.Target.notes(s, o.Formats))
}

// panelNotes is notes for the look of one panel.
func (d *setup) panelNotes(s *script.Script) (notes []string) {
	o := &d.o
	if o.makes(format.Pictorial) && o.Counts && !s.Look.Zooms && s.Look.Cell < figure.LeastCountCell {
		notes = append(notes, fmt.Sprintf("the cells are too small for --counts, which needs %d pixels; set --cell or a smaller --view", figure.LeastCountCell))
	}
	if o.makes(format.Pictorial) && or(o.Grid, false) && !s.Look.Grid {
		notes = append(notes, "the cells are too small for --grid, so there is none")
	}
	if o.makes(format.Pictorial) && or(o.Shape, script.Square) != script.Square && d.lattice == cells.Squares && !s.Look.Zooms && s.Look.Cell-s.Look.Gap < script.ShapeFrom {
		notes = append(notes, "the cells are too small for --shape, so they are square")
	}
	if o.makes(format.Pictorial) && d.seed.Bounds().Empty() {
		notes = append(notes, "the seed has no cells, so the picture is empty")
	}
	return notes
}

// summary describes the takes of s in a few words, after what they are.
func summary(s *script.Script, what string) string {
	switch takes := s.Timeline.Takes; {
	case what != "":
	case s.Generation(0) == s.Generation(takes-1):
		what = fmt.Sprintf("generation %d", s.Generation(0))
	default:
		what = fmt.Sprintf("generations %d to %d", s.Generation(0), s.Generation(takes-1))
	}
	if s.Step > 1 && s.Timeline.Takes > 1 {
		what += fmt.Sprintf(" in steps of %d", s.Step)
	}
	return what
}
