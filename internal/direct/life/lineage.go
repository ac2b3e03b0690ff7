package life

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/engine/lineage"
)

// firstColors returns those of the seed's cells: their own where they have them,
// and otherwise the palette, spread along the seed's longer side.
func (d *setup) firstColors() func(image.Point) color.NRGBA {
	const steps = 48
	var spread [steps]color.NRGBA
	for i := range spread {
		spread[i] = d.o.Palette.At(float64(i) / (steps - 1))
	}
	own, bounds := d.seed.Colors.Mapped(func(c color.NRGBA) color.NRGBA { return ink.Visible(c, d.o.Palette) }), d.seed.Cells.Bounds()
	// Beside parts that were given colours, the rest should not seem to have one.
	plain := ink.Visible(color.NRGBA{0x98, 0x9c, 0xa8, 0xff}, d.o.Palette)
	return func(cell image.Point) color.NRGBA {
		if c, ok := own.At(cell); ok {
			return c
		}
		if d.seed.Tinted {
			return plain
		}
		along, length := cell.X-bounds.Min.X, bounds.Dx()
		if bounds.Dy() > length {
			along, length = cell.Y-bounds.Min.Y, bounds.Dy()
		}
		return spread[int(math.Round(min(max(float64(along)/float64(max(length-1, 1)), 0), 1)*(steps-1)))]
	}
}

// awaitColors delays a loop until its inherited colours repeat too.
func (l *loop) awaitColors(ctx context.Context, s *Draft) error {
	const patience = 20_000 // generations
	run := lineage.Run{Seed: l.seed, First: s.Look.Lineage.First, MaxMemory: l.o.Limits.Memory()}
	tracker, window := run.NewTracker(), s.Window(0).Rect().Inset(-s.Look.History()*max(l.Shift.X, -l.Shift.X, l.Shift.Y, -l.Shift.Y)/l.Period)
	var before map[image.Point]uint32
	// Trails show the colours of the laps before.
	for lap, alike := 0, 0; lap*l.Period <= max(patience, 8*l.Period); lap++ {
		if err := tracker.Seek(ctx, s.Generation(0)+int64(lap*l.Period)); err != nil {
			return err
		}
		now := tracker.Live(window.Add(l.Shift.Mul(lap)))
		if alike++; !maps.Equal(now, before) {
			alike, before = 0, now
		}
		if alike > s.Look.History()/l.Period+3 {
			s.delay(int64((lap-3)*l.Period), l.Shift.Mul(lap-3))
			return nil
		}
	}
	return fmt.Errorf("%w: the inherited colours still change after %d generations; %s", ErrNoLoop, patience, fault.WithFields("try --bounce, or --color-by age"))
}
