package frames

import (
	"cmp"
	"image"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/palette"
)

// The limits of a clip.
const (
	maxFrames    = script.MaxFrames
	maxDuration  = 24 * time.Hour
	maxInherited = 10_000_000
	mostAge      = 10_000
	maxCaption   = 500
	leastMemory  = 1 << 20
)

// Check refuses options that are out of range or contradict each other. Plan
// does so too; Check is for failing before a seed is made or fetched.
func (o Options) Check() error {
	if err := cmp.Or(o.checkTime(), o.checkDirection(), o.checkEndless(), o.checkFigure(), o.checkView(), o.checkLook(), o.checkDecor(), o.checkOutput()); err != nil {
		return err
	}
	return cmp.Or(o.checkTogether(), o.checkSound())
}

func (o Options) checkTime() error {
	return cmp.Or(
		fault.Range("start", o.Start, 0, survey.MaxSkip),
		fault.Range("step", cmp.Or(o.Step, 1), 1, survey.MaxSkip),
		fault.Range("frames", cmp.Or(o.Frames, 1), 1, maxFrames),
		fault.Range("duration", o.Duration, 0, maxDuration),
		fault.Range("fps", cmp.Or(o.FPS, 1), 0.1, 240),
		fault.Range("hold", option.Or(o.Hold, 0), 0, time.Hour),
		fault.Range("hold-end", option.Or(o.HoldEnd, 0), 0, time.Hour),
		fault.Range("ramp", option.Or(o.Ramp, 0), 0, time.Hour),
		fault.Range("tween", option.Or(o.Tween, 0), 0, 60),
		fault.Range("plays", o.Plays, 0, 65535),
	)
}

func (o Options) checkEndless() error {
	clash := option.Names(
		option.Given{Name: "loop", Set: o.Loop}, option.Given{Name: "reverse", Set: o.Reverse}, option.Given{Name: "bounce", Set: o.Bounce},
		option.Given{Name: "until", Set: o.Until > 0}, option.Given{Name: "key", Set: len(o.Keys) > 0},
		option.Given{Name: "hold", Set: option.Or(o.Hold, 0) > 0}, option.Given{Name: "hold-end", Set: option.Or(o.HoldEnd, 0) > 0},
		option.Given{Name: "ramp", Set: option.Or(o.Ramp, 0) > 0},
		option.Given{Name: "camera", Set: o.Camera == CameraFollow || o.Camera == CameraReveal},
	)
	return cmp.Or(
		fault.If(o.Endless && clash != "", "endless", "runs forwards in one view, with no beginning or end, so it cannot go with "+clash),
		fault.If(o.Endless && o.followsAll(), "endless", "cannot go with --color-by lineage or heat, which never forget the past"),
	)
}

func (o Options) checkView() error {
	if o.Size != (image.Point{}) {
		if err := direct.CheckCanvas("size", o.Size); err != nil {
			return err
		}
	}
	return cmp.Or(
		fault.If(o.hasView() && !isView(o.View), "view", "must hold at least one cell, and lie within 10^18 cells of 0,0"),
		fault.Range("cell", cmp.Or(o.Cell, 1), 1, camera.MaxCell),
		fault.Range("margin", option.Or(o.Margin, 0), 0, 1_000_000),
		fault.Range("camera", o.Camera, CameraFit, CameraAuto),
	)
}

func isView(r image.Rectangle) bool {
	const far = cells.MaxCoordinate
	return !r.Empty() && r.In(image.Rect(-far, -far, far, far))
}

func (o Options) directsCamera() bool { return o.Camera != CameraFit && o.Camera != CameraAuto }

func (o Options) checkLook() error {
	if n := utf8.RuneCountInString(o.Caption); n > maxCaption {
		return fault.Errorf("caption", "has %d characters; the most is %d", n, maxCaption)
	}
	return cmp.Or(
		fault.Range("color-by", cmp.Or(o.ColorBy, ColorByAge), ColorByAge, ColorByState),
		fault.Range("max-age", cmp.Or(o.MaxAge, 1), 1, mostAge),
		fault.Range("age-scale", option.Or(o.AgeScale, palette.Log), palette.Log, palette.Linear),
		fault.Range("trail", option.Or(o.Trail, 0), 0, 1000),
		fault.Range("shape", cmp.Or(o.Shape, ShapeDot), ShapeSquare, ShapeHex),
		fault.Range("gap", option.Or(o.Gap, 0), 0, camera.MaxCell-1),
		fault.Range("glow", o.Glow, 0, 1),
	)
}

func (o Options) checkOutput() error {
	for _, f := range o.Formats {
		if err := f.check(); err != nil {
			return err
		}
	}
	if o.MaxMemory != 0 && o.MaxMemory < leastMemory {
		return fault.Errorf("max-memory", "must be at least 1MiB, not %d bytes", o.MaxMemory)
	}
	return cmp.Or(
		fault.Range("for", int(o.Target), 0, len(target.All)-1),
		fault.Range("max-size", o.MaxSize, 0, 1<<40),
		fault.Range("quality", cmp.Or(o.Quality, 1), 1, 100),
		fault.Range("engine", o.Engine, EngineAuto, EngineHash),
		fault.Range("workers", cmp.Or(o.Workers, 1), 1, 256),
	)
}

func (o Options) checkTogether() error {
	return cmp.Or(
		fault.If(o.followsAll() && max(o.Start, o.Until) > maxInherited, [...]string{"start", "until"}[min(o.Until, 1)], "must be at most 10,000,000 with --color-by lineage or heat, which follow every generation from the seed"),
		fault.If(o.Frames > 0 && o.Duration > 0, "duration", "and --frames both set the length; keep one"),
		fault.If(o.Reverse && o.Bounce, "reverse", "and --bounce both set the direction; keep one"),
		fault.If(o.Loop && o.Bounce, "loop", "and --bounce are two ways to loop; keep one"),
		fault.If(o.Loop && o.Frames > 0, "frames", "cannot go with --loop, whose length is the period; use --duration to repeat it"),
		fault.If(o.Loop && option.Or(o.Hold, 0) > 0, "hold", "would break the seam of --loop; keep one"),
		fault.If(o.Loop && option.Or(o.HoldEnd, 0) > 0, "hold-end", "would break the seam of --loop; keep one"),
		fault.If(o.Loop && option.Or(o.Ramp, 0) > 0, "ramp", "would break the seam of --loop; keep one"),
		fault.If(o.Duration > 0 && option.Or(o.Hold, 0)+option.Or(o.HoldEnd, 0) > o.Duration, "duration", "is shorter than the holds that it includes"),
		fault.If(o.hasView() && o.directsCamera(), "view", "fixes the view, which leaves --camera nothing to choose; keep one"),
		fault.If(o.Cell > 0 && option.Or(o.Gap, 0) >= o.Cell, "gap", "is part of the cell, so it must be less than --cell"),
		fault.If(o.MaxSize > 0 && !o.formats().Any(format.Sized), "max-size", "needs an output of gif, apng, webp, png, jpg, mp4, webm or mov"),
		fault.If(o.Quality > 0 && !o.formats().Any(format.Lossy), "quality", "is only for mp4, webm, mov and jpg; the other formats are exact"),
	)
}

// followsAll reports whether the colours depend on every generation from the seed.
func (o Options) followsAll() bool { return o.ColorBy == ColorByLineage || o.ColorBy == ColorByHeat }

func (o Options) hasView() bool { return o.View != image.Rectangle{} }

// formats returns what the clip is planned for.
func (o Options) formats() (all format.Set) {
	for _, f := range o.Formats {
		all = append(all, format.Format(f))
	}
	if len(all) == 0 && o.Strip != 0 && o.Target == 0 {
		return format.Set{format.PNG}
	}
	if len(all) == 0 {
		return format.Set{o.Target.limits().Format}
	}
	return o.pictured(all)
}
