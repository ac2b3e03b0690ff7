package life

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A replay is a seed that plays, and then gives way to its own beginning. A front writes the
// seed and spreads from there, while the run before goes on ahead of it.
type replay struct {
	*run
	fate fate.Fate
}

// A cut is about the generations a beat of a replay, and the share of its lap in which the seed is written.
type cut struct{ haste, writing float64 }

// write tries ever shorter laps, until the seed comes round while its last run is still lively.
// If none is steady enough, it writes the seed more quickly.
func (r *replay) write(ctx context.Context, e direct.Economy) (best *Draft, err error) {
	const good, enough, budget = 0.62, 0.56, 200_000 // cells in view, over all tries
	chosen, most, spent := cut{writing: 0.16}, -1.0, 0
	try := func(c cut, goal float64) {
		if err != nil || most >= goal || spent > budget {
			return
		}
		s, evenness, failed := r.lap(ctx, c, e)
		if err = failed; err != nil {
			return
		}
		if spent += s.Window(0).Cols * s.Window(0).Rows; evenness > most {
			best, chosen, most = s, c, evenness
		}
	}
	for _, haste := range []float64{1.25, 1, 0.8, 0.64, 0.5, 0.4, 0.3, 0.2} {
		try(cut{haste, chosen.writing}, good)
	}
	for _, writing := range []float64{0.13, 0.11, 0.09} {
		try(cut{chosen.haste, writing}, enough)
	}
	return best, err
}

// lap returns the draft of a cut, and how steady its activity is.
func (r *replay) lap(ctx context.Context, c cut, e direct.Economy) (s *Draft, evenness float64, err error) {
	const leastLap = 24
	p := r.beats(pace.Brisk, e)
	laps, between := 1, p.Line.Takes*p.Step
	if r.freePace() {
		between = max(int(c.haste*float64(p.Line.Takes)), 1)
		// What is soon over plays several times.
		if life := max(int(r.fate.At)*5/4, leastLap); r.fate.Kind != fate.Undecided && life < between {
			laps = max(between/2/life, 1)
			between = life
		}
	}
	r.subject = image.Rectangle{}
	if s, err = r.spliced(ctx, p, between, e); err != nil {
		return nil, 0, err
	}
	view := s.Window(0).Rect()
	splice, err := r.splice(ctx, between, c.writing, view)
	if evenness = 1; err == nil && r.freePace() {
		if p, evenness, err = steadied(ctx, p, splice, laps, view); err == nil {
			s, err = r.spliced(ctx, p, between, e)
		}
	}
	if err != nil {
		return nil, 0, err
	}
	s.Summary = s.Describe(fmt.Sprintf("an endless loop: the seed plays for %d generations, and gives way to its own beginning", between-splice.Wait))
	s.Notes.AddIf(r.seed.Tinted, "inherited colours cannot repeat under --endless, so cells are coloured by age")
	return s, evenness, r.play(ctx, s, splice)
}

// splice returns one whose front clears a view, and whose first generation has the whole seed.
func (r *replay) splice(ctx context.Context, between int, writing float64, view image.Rectangle) (*engine.Splice, error) {
	// The seed has some cells of room, and the view is clear after a share of the lap.
	const room, clearing = 4, 0.6
	origin, err := r.origin(ctx)
	if err != nil {
		return nil, err
	}
	box, lap := r.survey.Extent.Inset(-room), float64(between)
	symmetry := symmetryOf(&origin.Field().Live, r.survey.Extent, r.seed.Rule.IsHexagonal())
	beyond := func(p image.Point) float64 {
		return math.Hypot(r.lattice.Across(float64(p.X-min(max(p.X, box.Min.X), box.Max.X-1)), float64(p.Y-min(max(p.Y, box.Min.Y), box.Max.Y-1))))
	}
	reach := max(beyond(view.Min), beyond(view.Max), beyond(image.Pt(view.Min.X, view.Max.Y)), beyond(image.Pt(view.Max.X, view.Min.Y)), 1)
	written := int(writing * lap)
	return &engine.Splice{
		Runs: 1, Between: between, Wait: written, Offset: written, First: origin.Generation(),
		Run: func(ctx context.Context, _ int) (engine.World, error) { return r.origin(ctx) },
		Arrival: func(p image.Point) int {
			if p = symmetry.fold(p); p.In(box) {
				x, y := float64(2*p.X+1-box.Min.X-box.Max.X)/float64(box.Dx()), float64(2*p.Y+1-box.Min.Y-box.Max.Y)/float64(box.Dy())
				if r.reading() && len(symmetry) == 1 { // as one reads
					return int(float64(written) * (x + 1) / 2)
				}
				return int(float64(written) * math.Hypot(x, y) / math.Sqrt2)
			}
			// A ragged edge looks less like a wipe.
			way := beyond(p) / reach * (0.75 + 0.5*symmetry.hills(p, max(reach/6, 3)))
			return int(min(writing*lap+(clearing-writing)*lap*way, lap-1))
		},
	}, nil
}
