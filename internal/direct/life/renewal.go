package life

import (
	"context"
	"fmt"
	"image"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/survey"
)

// A renewal is an endless soup. Patches of a younger one keep opening all over it, and grow until
// they meet. Both are true runs of about the same texture, so the front between them hardly shows.
type renewal struct {
	*run
	// lively is for how many generations the soup is so, once that is known.
	lively int
}

const (
	// A soup is lively while it changes this share of the cells that it did when it was young.
	livelyShare           = 0.4
	young, leastLively    = 8, 12
	mostLively, patchSide = 80, 14
	evenArea              = 8000 // cells
)

func (r *renewal) write(ctx context.Context, e direct.Economy) (*Draft, error) {
	if err := r.measure(ctx); err != nil {
		return nil, err
	}
	p := r.beats(pace.Brisk, e)
	total := p.Line.Takes * p.Step
	runs := max((total+r.lively/2)/r.lively, 1)
	for !r.freePace() && total%runs != 0 {
		runs++
	}
	symmetry, between := symmetryOf(&r.seed.Cells.Live, r.seed.Box, r.seed.Rule.IsHexagonal()), total/runs
	splice := &engine.Splice{
		Runs: runs, Between: between, First: r.seed.Generation + r.o.Start,
		Run: func(ctx context.Context, number int) (engine.World, error) { return r.soup(ctx, number, symmetry) },
		Arrival: func(p image.Point) int {
			return min(int(symmetry.hills(p, patchSide*float64(r.seed.Rule.Range()))*float64(between)), between-1)
		},
	}
	// In a large soup the patches even out by themselves.
	if box := r.seed.Box; r.freePace() && box.Dx()*box.Dy()/len(symmetry) < evenArea {
		var err error
		if p, _, err = steadied(ctx, p, splice, 1, box); err != nil {
			return nil, err
		}
	} else if runs*between != total { // a few takes stay a little longer
		p.Line.Spread(runs * between)
	}
	s, err := r.spliced(ctx, p, 0, e)
	if err != nil {
		return nil, err
	}
	s.Summary = s.Describe(fmt.Sprintf("an endless loop: ragged fronts renew the soup every %d generations", between))
	return s, r.play(ctx, s, splice)
}

func (r *renewal) measure(ctx context.Context) error {
	if r.lively > 0 {
		return nil
	}
	w, err := r.origin(ctx)
	for fresh := 0; err == nil && r.lively < mostLively; r.lively += 4 {
		var changed int
		if changed, err = survey.Change(ctx, w, r.seed.Box, 2); r.lively <= young {
			fresh = changed
		}
		if r.lively >= leastLively && float64(changed) <= livelyShare*float64(fresh) {
			break
		}
		if err == nil {
			err = w.Advance(ctx, 2)
		}
	}
	return err
}

// soup returns the seed's world for number 0, and else that of another of its size, density and symmetry.
func (r *renewal) soup(ctx context.Context, number int, s symmetry) (engine.World, error) {
	if number == 0 {
		return r.origin(ctx)
	}
	// The seed's own cells are drawn at random, from places that all its images share.
	other, box, live := *r.seed, r.seed.Box, new(cells.Set)
	for y := box.Min.Y; y < box.Max.Y && ctx.Err() == nil; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if p := s.fold(image.Pt(x, y)); s.holds(box, p) {
				from := p
				for try := 0; try == 0 || !s.holds(box, from); try++ {
					at := int(whole.Noise(uint64(number), p.X, p.Y, try) * float64(box.Dx()*box.Dy()))
					from = box.Min.Add(image.Pt(at%box.Dx(), at/box.Dx()))
				}
				if r.seed.Cells.Live.Has(from) {
					live.Add(image.Pt(x, y))
				}
			}
		}
	}
	other.Cells = cells.FieldOf(live)
	w, err := engine.Beside(r.early, &other)
	if err != nil {
		return nil, err
	}
	return w, w.Advance(ctx, r.o.Start)
}
