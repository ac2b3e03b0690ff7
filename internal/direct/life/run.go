package life

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A run shows the generations in order from Options.Start: for as long as the
// options say, or else until there is no more to see.
type run struct {
	*setup
	// length is the generations that are worth showing, and ending what the
	// last of them do, unless the options give a length.
	length int64
	ending string
	// period is that of the ending, which the step must not freeze.
	period int
	pace.Pauses
	// open is the fate if that has no ending, until afford has settled length and span.
	open *fate.Fate
	span survey.Span
	// subject is kept, as it changes little when a clip is cut down to size.
	subject   image.Rectangle
	sightings []survey.Sighting
	stirs     []survey.Stir
}

// reading reports whether the clip starts on a text or a picture.
func (d *setup) reading() bool { return d.seed.Reading > 0 && d.o.Start == 0 }

// usualPauses leave time to see the seed and the ending, or to read a text.
func (d *setup) usualPauses() pace.Pauses {
	p := pace.Pauses{Hold: 700 * time.Millisecond, HoldEnd: 1300 * time.Millisecond}
	if d.reading() {
		p.Hold, p.Ramp = min(d.seed.Reading, 5*time.Second), 1500*time.Millisecond
	}
	return p
}

// runToEnding shows the seed, runs until it has settled, and stays there.
func (d *setup) runToEnding(f fate.Fate) *run {
	r := &run{setup: d, ending: d.describe(f), period: f.Period, Pauses: d.usualPauses()}
	coloring := d.coloring(direct.Economy{})
	// The ending stays until its colours have cooled and its rhythm is clear.
	rest := max(int64(min(coloring.History(), 48)), int64(min(2*f.Period, 280)), f.At/16)
	size := d.survey.Extent.Size()
	across := min(4*int64(max(size.X, size.Y)), casualBudget.Generations)

	switch {
	case f.Kind == fate.Dies:
		r.length, r.HoldEnd = f.At+int64(min(coloring.Dying+coloring.Trail, 48)), 500*time.Millisecond
	case f.Kind == fate.Undecided && f.Growth != nil:
		r.length = min(max(f.Growth.From+3*int64(f.Growth.Period), across, 240), max(f.Looked, 240))
		if d.seed.Rule.Family() == rule.Tabled { // an ant's highway is slow to show
			r.length = max(r.length, min(f.Growth.From*7/6, f.Looked))
		}
	case f.Kind == fate.Undecided:
		// Long enough for a signal to cross a machine.
		r.length = max(min(f.Looked, max(across, 600)), 24)
	case f.Kind == fate.Spaceship || f.Escapes > 0:
		r.length = f.At + max(rest, 80)
	default:
		r.length = f.At + rest
	}
	if f.Kind == fate.Undecided {
		r.length, r.open = min(r.length, d.whileLegible(f)), &f
	}
	return r
}

// whileLegible returns the generations after which the cells of a pattern that fills the
// plane would be too small, if they are what there is to see: hexagons, or Wolfram's rows.
func (d *setup) whileLegible(f fate.Fate) int64 {
	const rows, hexagons, least = 128, 6000, 48
	if d.o.HasView() || d.seed.Board.Finite() {
		return math.MaxInt64
	}
	if d.seed.Rule.IsWolfram() {
		return int64(max(rows, d.survey.Extent.Dx()/2, d.seed.Board.Width*2/3))
	}
	if d.lattice == cells.Hexagons && f.Course != nil {
		sizes := f.Course.Sizes
		most := max(hexagons, 4*sizes[0].Population)
		if i := slices.IndexFunc(sizes, func(s fate.Size) bool { return s.Population > most }); i > 0 {
			from, to := sizes[i-1], sizes[i]
			return max(from.Generation+(to.Generation-from.Generation)*int64(most-from.Population)/int64(to.Population-from.Population), least)
		}
	}
	return math.MaxInt64
}

// afford fits a run with no ending to wait for into a few seconds of work.
func (r *run) afford(ctx context.Context) (err error) {
	if r.open == nil {
		return nil
	}
	wanted := survey.Span{Generations: r.length, Takes: r.room(direct.Economy{})}
	if r.o.Step == 0 && !r.o.HasLength() && r.o.Camera != option.CameraReveal {
		wanted.Takes = min(wanted.Takes, r.usualTakes())
	}
	if r.span, err = r.survey.Span(ctx, *r.open, wanted, r.coloring(direct.Economy{}).History(), r.o.View); err != nil {
		return err
	}
	if r.span.Leap > 0 {
		if early, ok := engine.Leaping(r.early); ok {
			r.early = early
		}
	}
	r.length, r.open = r.span.Generations, nil
	return nil
}

// describe says in a few words what a fate is.
func (d *setup) describe(f fate.Fate) string {
	// What is so at Options.Start may have been so for long.
	already := f.At == 0 && d.o.Start > 0
	switch {
	case f.Kind == fate.Undecided && f.Growth != nil:
		return "keeps growing"
	case f.Kind == fate.Undecided:
		return "is still busy at the end"
	case f.Kind == fate.Dies && already:
		return "has already died out"
	case f.Kind == fate.Dies:
		return fmt.Sprintf("dies out at generation %d", d.o.Start+f.At)
	case f.At > 0:
		return fmt.Sprintf("settles at generation %d", d.o.Start+f.At)
	case f.Kind == fate.Oscillator || f.Kind == fate.Spaceship:
		return fmt.Sprintf("has period %d", f.Period)
	}
	return "has already settled"
}

func (r *run) write(ctx context.Context, e direct.Economy) (*Draft, error) {
	if err := r.afford(ctx); err != nil {
		return nil, err
	}
	if err := r.findStirs(ctx, e); err != nil {
		return nil, err
	}
	s, err := r.begin(r.pace(e), e)
	if err != nil {
		return nil, err
	}
	if err := r.noteEarlyEnd(ctx, s); err != nil {
		return nil, err
	}
	if err := r.frame(ctx, s, e, nil); err != nil {
		return nil, err
	}
	// Nothing is faster than a cell a generation.
	shown, bin := s.Latest()-s.Generation(0), s.Camera(0).Bin
	s.Notes.AddIf(r.ending != "" && s.Fixed && shown > 0 && 16*shown < int64(bin),
		"a pixel is %d cells wide, so no motion shows in %d generations; go further with --until, or closer with --view", bin/int(s.Camera(0).Pixels), shown)
	return s, nil
}

// room returns how many takes a clip of the usual length has beside its pauses.
func (r *run) room(e direct.Economy) int {
	paused := option.Or(r.o.Hold, r.Hold) + option.Or(r.o.HoldEnd, r.HoldEnd) + option.Or(r.o.Ramp, r.Ramp)/2
	return r.pacer().MostTakes(e, min(pace.Ticks(paused, pace.RateOf(pace.Brisk)), target.UsualFrames/2))
}

func (r *run) pace(e direct.Economy) pace.Plan {
	o := &r.o
	if o.HasLength() && o.Until > 0 {
		return r.fitted()
	}
	if o.HasLength() {
		speed := 0.0
		if o.InFilm { // whose rate is not a pace
			speed = pace.Brisk
		}
		p := r.pacer().Lay(cmp.Or(o.Step, 1), o.Frames, speed, pace.Pauses{})
		r.pacer().Fill(&p)
		return p
	}
	if o.Shot > 0 {
		return r.shot()
	}
	most := min(r.room(e), cmp.Or(r.span.Takes, math.MaxInt))
	length := int(r.length)
	least := whole.CeilDiv(length, most-1)
	step := cmp.Or(o.Step, whole.CeilDiv(least, max(r.span.Leap, 1))*r.span.Leap, pace.LivelyStep(least, r.period))
	takes := whole.CeilDiv(length, step) + 1
	if o.Until == 0 {
		takes = min(takes, most)
	}
	var listed []int64
	if r.quickens(e) {
		step, takes = 1, min(most, r.usualTakes())
		listed = quickening(r.length, takes, r.stirs)
	}
	usual := r.Pauses
	if o.Reverse {
		// The seed now comes last, and still needs its time.
		usual = pace.Pauses{Hold: r.HoldEnd, HoldEnd: r.Hold}
	}
	// A short run is shown slowly, so that it lasts some seconds.
	p := r.pacer().Lay(step, takes, max(pace.Even(float64(takes)/5), 8), usual)
	if p.Listed = listed; o.Reverse && !r.o.Target.Brief() {
		p.Line.RampEnd = pace.Ticks(r.Ramp, p.Rate)
	}
	return p
}
