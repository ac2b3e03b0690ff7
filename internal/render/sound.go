package render

import (
	"bytes"
	"context"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/render/age"
	"github.com/liferender/liferender/internal/render/reel"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/sound"
)

// birthsOf replays a run for the cells in view that are of age 1.
func birthsOf(s *script.Run) sound.Births {
	const newborn, older = 1, 2
	shades := age.Shades{Live: []uint8{newborn, older}, Dead: []uint8{0}}
	if l := s.Look.Lineage; l != nil && l.States != nil { // where a change of state is a birth
		shades.States = slices.Repeat([][]uint8{{older, older}}, len(l.States))
		for state := range shades.States {
			if s.Seed.Rule.Living().Has(uint8(state)) {
				shades.States[state] = shades.Live
			}
		}
	}
	run := newRun(s, shades, s.Window)
	run.Population, run.Measures = false, false
	takes := reel.New(run)
	return func(ctx context.Context, take int, born func(image.Rectangle, float64)) error {
		shot, err := takes.Take(ctx, take)
		if err != nil {
			return err
		}
		for i := 0; ; i++ {
			skip := bytes.IndexByte(shot.Shades[i:], newborn)
			if skip < 0 {
				return nil
			}
			i += skip
			count := 1.0
			if shot.Bin > 1 {
				count = math.Ceil(float64(shot.Crowds[i]) / 3) // about their share in a soup, or in a glider
			}
			born(image.Rect(0, 0, shot.Bin, shot.Bin).Add(shot.Origin).Add(image.Pt(i%shot.Cols, i/shot.Cols).Mul(shot.Bin)), count)
		}
	}
}
