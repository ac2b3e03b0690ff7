// Package life directs a clip of one world.
//
// Each way to show one is a story with a file of its own: run.go, loop.go, endless.go,
// keys.go and reveal.go. A story writes its Draft with the steps that they share: stage.go for the
// canvas and the view, look.go for the cells, and marks.go for what tells of them.
package life

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Director is a direct.Director for one seed and its options.
type Director struct {
	*setup
	story story
	// Full is the draft with no economy.
	Full *Draft
}

// A story is one way to write a draft.
type story interface {
	write(ctx context.Context, e direct.Economy) (*Draft, error)
}

// A setup is what every story starts from.
type setup struct {
	o    option.Clip
	seed *pattern.Pattern
	// early is the world far enough before Options.Start for ages to be exact,
	// and survey looks ahead from Options.Start itself.
	early  engine.World
	survey *survey.Survey
	// lattice lays the cells on the page, in whose units all framing is done.
	lattice cells.Lattice
	// tile is nil unless this is a panel of a figure.
	tile *Tiling

	// These are of the draft that was last written: the cells that its labels asked
	// for on each side, the size of its captions, the cycle in which it loops, and the
	// view of the page for which its stage was chosen.
	pageView camera.View
	room     image.Point
	typeSize float64
	lap      fate.Cycle
	calm     float64 // its Economy.Pace
}

// New directs a clip of seed: a loop if one is asked for or suits it, else a run.
func New(ctx context.Context, seed *pattern.Pattern, o option.Clip) (*Director, error) {
	if o.ColorBy == option.ByDefault && seed.Tinted && !o.Endless {
		o.ColorBy = option.ByLineage
	}
	if len(o.Keys) > 0 {
		return newKeyed(ctx, seed, o)
	}
	if !o.HasLength() && !o.Loop && !o.Endless && !o.Makes(format.Moving) && o.Strip == option.NoStrip {
		// A still is of the last generation, if that is given.
		o.Frames, o.Start, o.Until = 1, max(o.Start, o.Until), 0
	}
	d, err := newSetup(ctx, seed, o, latticeFor(&o, seed))
	switch {
	case err != nil:
		return nil, err
	case o.Endless:
		return d.endless(ctx)
	case o.Loop:
		l, err := d.demandLoop(ctx)
		if err != nil {
			return nil, err
		}
		return d.directorOf(ctx, l)
	case o.Camera == option.CameraReveal:
		r, err := d.newReveal(ctx)
		if err != nil {
			return nil, err
		}
		return d.directorOf(ctx, r)
	case o.Until > 0:
		return d.directorOf(ctx, &run{setup: d, length: o.Until - o.Start, Pauses: d.usualPauses()})
	case o.HasLength():
		return d.directorOf(ctx, &run{setup: d})
	}
	return d.loopOr(ctx, func(f fate.Fate) story { return d.runToEnding(f) })
}

// loopOr directs the seed's own loop if that is the best way to show it, and else another story of its fate.
func (d *setup) loopOr(ctx context.Context, other func(fate.Fate) story) (*Director, error) {
	f, err := d.survey.Fate(ctx, casualBudget)
	if err != nil {
		return nil, err
	}
	l, err := d.offerLoop(ctx, f)
	if err != nil {
		return nil, err
	}
	if l != nil {
		// An emitter may repeat while what it leaves behind does not.
		if director, err := d.directorOf(ctx, l); !errors.Is(err, ErrNoLoop) {
			return director, err
		}
	}
	return d.directorOf(ctx, other(f))
}

// newSetup runs the world up to Options.Start.
func newSetup(ctx context.Context, seed *pattern.Pattern, o option.Clip, lattice cells.Lattice) (*setup, error) {
	err := checkRule(&o, seed)
	if err != nil {
		return nil, err
	}
	if o.ColorBy == option.ByLineage { // each cell has its own colour, so a tree would save nothing
		if seed, err = seed.Flat(o.Limits.Memory()); err != nil {
			return nil, err
		}
	}
	d := &setup{o: o, seed: seed, lattice: lattice}
	lead := min(o.Start, int64(d.coloring(direct.Economy{}).History()))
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

func (d *setup) pacer() pace.Pacer {
	return pace.Pacer{Time: &d.o.Time, Output: &d.o.Output, Calm: d.calm}
}

func (d *setup) directorOf(ctx context.Context, s story) (*Director, error) {
	full, err := d.draft(ctx, s, direct.Economy{})
	return &Director{d, s, full}, err
}

func (d *Director) Write(ctx context.Context, e direct.Economy) (_ *script.Script, err error) {
	s := d.Full
	if e != (direct.Economy{}) {
		d.calm = e.Pace
		if s, err = d.draft(ctx, d.story, e); err != nil {
			return nil, err
		}
	}
	return s.Script(), nil
}

func (d *Director) Economies() []direct.Economy {
	return d.Full.Economies(&d.o, d.o.Until > 0 || d.Full.Timeline.Loop)
}

func (d *Director) UsualBytes() int64 { return UsualBytes(&d.o) }

// UsualBytes returns the size that a GIF stays below, unless options settle its length or its canvas.
func UsualBytes(o *option.Clip) int64 {
	if o.HasLength() || o.Loop || o.Cell > 0 || o.Size != (image.Point{}) {
		return 0
	}
	return target.UsualBytes
}

// checkRule refuses the options that mean nothing under the rule of a seed.
func checkRule(o *option.Clip, seed *pattern.Pattern) error {
	family, leaps := seed.Rule.Family(), o.Limits.Engine == engine.OnHash
	foreign := family == rule.Wide || family == rule.Tabled
	return cmp.Or(
		fault.If(leaps && seed.Board != rule.Board{}, "engine", "hash runs only on the plane, and this seed is on a board"),
		fault.If(leaps && family == rule.Wide, "engine", "hash needs a rule that looks one cell far, and Larger than Life looks farther"),
		fault.If(foreign && o.ColorBy == option.ByLineage, "color-by", "lineage, which coloured parts use too, needs a rule with a few parents to a cell, not a table or Larger than Life; use age"),
		fault.If(o.Shape == script.Hexagon && !seed.Rule.IsHexagonal(), "shape", "hex needs a rule whose cells have six neighbours, such as hexlife or B2/S34H"),
		fault.If(foreign && o.Counts, "counts", "needs a rule that counts the nearest cells, not a table or Larger than Life"),
	)
}
