package life

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Tiling is what a figure settles for each of its worlds.
type Tiling struct {
	// Size, if not zero, is that of a draft; and Most bounds it.
	Size, Most image.Point
	// Subject, if not empty, is the cells to show; or else Least is their least size.
	Subject image.Rectangle
	Least   image.Point
	Plan    *pace.Plan
	// TypeSize is that of captions.
	TypeSize float64
	// Legend is false if the figure has one for all.
	Legend bool
}

// Tiled returns the draft that keeps to a tiling.
func (d *Director) Tiled(ctx context.Context, t *Tiling, e direct.Economy) (*Draft, error) {
	d.tile, d.calm = t, e.Pace
	return d.draft(ctx, d.story, e)
}

// Period returns that in which the clip loops, if it does.
func (d *Director) Period() int { return d.lap.Period }

// LoopTakes returns how many a loop of some period would have.
func (d *Director) LoopTakes(period, most int) int {
	return period / whole.GCD(period, d.loopStep(period, most))
}

// Plan returns the pace of a loop of some period, or with 0 that of the clip if it is a plain run.
func (d *Director) Plan(period int, e direct.Economy) *pace.Plan {
	if d.calm = e.Pace; period > 0 {
		l := loop{d.setup, &survey.Loop{Cycle: fate.Cycle{Period: period, Shift: d.lap.Shift}}}
		return new(l.pace(e))
	}
	if r, ok := d.story.(*run); ok {
		return new(r.pace(e))
	}
	return nil
}
