package life

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/lineage"
	"github.com/liferender/liferender/internal/script/camera"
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

// An inheritingLoop is a loop that waits for its inherited colours to repeat too.
type inheritingLoop struct{ *loop }

func (l inheritingLoop) write(ctx context.Context, e direct.Economy) (*Draft, error) {
	const patience = 20_000 // generations
	s, err := l.loop.write(ctx, e)
	if err != nil {
		return nil, err
	}
	run := lineage.Run{Seed: l.seed, First: s.Look.Lineage.First, MaxMemory: cmp.Or(l.o.Limits.MaxMemory, engine.DefaultMemory)}
	tracker, window := run.NewTracker(), s.Window(0).Rect().Inset(-s.Look.History()*max(l.Shift.X, -l.Shift.X, l.Shift.Y, -l.Shift.Y)/l.Period)
	var before map[image.Point]uint32
	// Trails show the colours of the laps before.
	for lap, alike := 0, 0; lap*l.Period <= max(patience, 8*l.Period); lap++ {
		if err := tracker.Seek(ctx, s.Generation(0)+int64(lap*l.Period)); err != nil {
			return nil, err
		}
		now := tracker.Live(window.Add(l.Shift.Mul(lap)))
		if alike++; !maps.Equal(now, before) {
			alike, before = 0, now
		}
		if alike > s.Look.History()/l.Period+3 {
			delay(s, (lap-3)*l.Period, l.Shift.Mul(lap-3))
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w: the inherited colours still change after %d generations; %s", ErrNoLoop, patience, fault.WithFields("try --bounce, or --color-by age"))
}

// delay moves s so many generations on, and its view by d.
func delay(s *Draft, generations int, d image.Point) {
	was := *s.Run
	s.Generation = func(take int) int64 { return was.Generation(take) + int64(generations) }
	s.Subject = func(take int) image.Rectangle { return was.Subject(take).Add(d) }
	s.Camera = func(position float64) camera.View {
		view := was.Camera(position)
		view.Anchor = view.Anchor.Add(d)
		return view
	}
}
