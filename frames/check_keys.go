package frames

import (
	"cmp"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/survey"
)

const maxKeys = 10_000

// checkDirection checks Until, Keys and CameraReveal, and what goes with them.
func (o Options) checkDirection() error {
	reveals := o.Camera == CameraReveal
	return cmp.Or(
		fault.Range("until", o.Until, 0, survey.MaxSkip),
		fault.If(o.Until > 0 && o.Until <= o.Start, "until", "must come after --start; --reverse plays backwards"),
		fault.If(o.Until > 0 && o.Loop, "until", "cannot go with --loop, whose length is the period; keep one"),
		fault.If(o.Until > 0 && o.Step > 0 && (o.Frames > 0 || o.Duration > 0), "step", "is settled by --until and the length; keep two of the three"),
		fault.If(reveals && o.Loop, "camera", "reveal cannot go with --loop; --bounce goes out and back"),
		fault.If(reveals && o.Step > 0, "step", "cannot go with --camera reveal, whose time speeds up; set --until instead"),
		fault.If(reveals && o.Cell > 0, "cell", "is one size of cell, and --camera reveal zooms; set --size instead"),
		o.checkKeys(),
	)
}

func (o Options) checkKeys() error {
	if len(o.Keys) == 0 {
		return nil
	}
	if len(o.Keys) > maxKeys {
		return fault.Errorf("key", "may be given %d times", maxKeys)
	}
	for _, k := range o.Keys {
		switch generation, hasView := option.Or(k.Generation, 0), k.View != (image.Rectangle{}); {
		case k.Time < 0 || k.Time > maxDuration:
			return fault.Errorf("key", "times must be from 0 to %v, not %v", maxDuration, k.Time)
		case generation < 0 || generation > survey.MaxSkip || o.followsAll() && generation > maxInherited:
			return fault.Errorf("key", "at %v has generation %d; it must be from 0 to 10^15, or with --color-by lineage or heat to 10^7", k.Time, generation)
		case hasView && (k.All || k.Fit || !isView(k.View)) || k.All && k.Fit:
			return fault.Errorf("key", "at %v needs one view, of at least one cell, within 10^18 cells of 0,0", k.Time)
		}
	}
	timed := slices.ContainsFunc(o.Keys, func(k Key) bool { return k.Generation != nil && k.Time > 0 })
	framed := slices.ContainsFunc(o.Keys, func(k Key) bool { return k.All || k.Fit || !k.View.Empty() })
	const ends = "cannot go with --key; the clip ends on the last key"
	return cmp.Or(
		fault.If(o.Frames > 0, "frames", ends),
		fault.If(o.Duration > 0, "duration", ends),
		fault.If(o.Loop, "loop", ends),
		fault.If(o.Reverse, "reverse", "cannot go with --key; give the generations in falling order"),
		fault.If(o.Bounce, "bounce", "cannot go with --key; add a key that goes back to the first"),
		fault.If(option.Or(o.Hold, 0) > 0, "hold", "cannot go with --key; give two keys the same generation"),
		fault.If(option.Or(o.Ramp, 0) > 0, "ramp", "cannot go with --key; give an early key a low generation"),
		fault.If(o.Step > 0 && (timed || o.Until > 0), "step", "is settled by the generations of the keys; leave it out"),
		fault.If(framed && o.hasView(), "view", "and the keys both give the view; keep one"),
		fault.If(framed && o.directsCamera() || o.Camera == CameraReveal, "camera", "and the keys both direct the film; keep one"),
	)
}
