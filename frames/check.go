package frames

import (
	"cmp"
	"image"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/camera"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/palette"
)

// The limits of a clip.
const (
	maxStart    = 1_000_000_000_000
	maxRun      = 1_000_000_000 // generations that are stepped through
	maxFrames   = 1_000_000
	maxDuration = 24 * time.Hour
	maxSide     = 16384
	maxPixels   = 1 << 26 // twice an 8K picture
	mostAge     = 10_000
	maxCaption  = 500
	leastMemory = 1 << 20
)

// Check refuses options that are out of range or contradict each other. Plan
// does so too; Check is for failing before a seed is made or fetched.
func (o Options) Check() error {
	return cmp.Or(o.checkTime(), o.checkView(), o.checkLook(), o.checkOutput(), o.checkTogether())
}

func (o Options) checkTime() error {
	return cmp.Or(
		usage.Range("start", o.Start, 0, maxStart),
		usage.Range("step", cmp.Or(o.Step, 1), 1, maxFrames),
		usage.Range("frames", cmp.Or(o.Frames, 1), 1, maxFrames),
		usage.Range("duration", o.Duration, 0, maxDuration),
		usage.Range("fps", cmp.Or(o.FPS, 1), 0.1, 240),
		usage.Range("hold", or(o.Hold, 0), 0, time.Hour),
		usage.Range("hold-end", or(o.HoldEnd, 0), 0, time.Hour),
		usage.Range("ramp", or(o.Ramp, 0), 0, time.Hour),
		usage.Range("tween", or(o.Tween, 0), 0, 60),
		usage.Range("plays", o.Plays, 0, 65535),
	)
}

func (o Options) checkView() error {
	const far = cells.MaxCoordinate
	if o.Size != (image.Point{}) {
		if err := checkCanvas("size", o.Size); err != nil {
			return err
		}
	}
	if o.hasView() && (o.View.Empty() || !o.View.In(image.Rect(-far, -far, far, far))) {
		return usage.Errorf("view", "must hold at least one cell, and lie within 10^18 cells of 0,0")
	}
	return cmp.Or(
		usage.Range("cell", cmp.Or(o.Cell, 1), 1, camera.MaxCell),
		usage.Range("margin", or(o.Margin, 0), 0, 1_000_000),
		usage.Range("camera", o.Camera, CameraFit, CameraFollow),
	)
}

func checkCanvas(flag string, size image.Point) error {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide || size.X*size.Y > maxPixels {
		return usage.Errorf(flag, "gives a canvas of %dx%d; sides must be from 1 to %d pixels, and the area at most 8192x8192",
			size.X, size.Y, maxSide)
	}
	return nil
}

func (o Options) checkLook() error {
	if n := utf8.RuneCountInString(o.Caption); n > maxCaption {
		return usage.Errorf("caption", "has %d characters; the most is %d", n, maxCaption)
	}
	return cmp.Or(
		usage.Range("max-age", cmp.Or(o.MaxAge, 1), 1, mostAge),
		usage.Range("age-scale", or(o.AgeScale, palette.Log), palette.Log, palette.Linear),
		usage.Range("trail", or(o.Trail, 0), 0, 1000),
		usage.Range("shape", o.Shape, 0, ShapeDot),
		usage.Range("gap", or(o.Gap, 0), 0, camera.MaxCell-1),
		usage.Range("glow", o.Glow, 0, 1),
	)
}

func (o Options) checkOutput() error {
	for _, f := range o.Formats {
		if err := f.check(); err != nil {
			return err
		}
	}
	if o.MaxMemory != 0 && o.MaxMemory < leastMemory {
		return usage.Errorf("max-memory", "must be at least 1MiB, not %d bytes", o.MaxMemory)
	}
	return cmp.Or(
		usage.Range("for", int(o.Target), 0, len(targets)-1),
		usage.Range("max-size", o.MaxSize, 0, 1<<40),
		usage.Range("quality", cmp.Or(o.Quality, 1), 1, 100),
		usage.Range("workers", cmp.Or(o.Workers, 1), 1, 256),
	)
}

func (o Options) checkTogether() error {
	return cmp.Or(
		usage.If(o.Frames > 0 && o.Duration > 0, "duration", "and --frames both set the length; keep one"),
		usage.If(o.Reverse && o.Bounce, "reverse", "and --bounce both set the direction; keep one"),
		usage.If(o.Loop && o.Bounce, "loop", "and --bounce are two ways to loop; keep one"),
		usage.If(o.Loop && o.Frames > 0, "frames", "cannot go with --loop, whose length is the period; use --duration to repeat it"),
		usage.If(o.Loop && or(o.Hold, 0) > 0, "hold", "would break the seam of --loop; keep one"),
		usage.If(o.Loop && or(o.HoldEnd, 0) > 0, "hold-end", "would break the seam of --loop; keep one"),
		usage.If(o.Loop && or(o.Ramp, 0) > 0, "ramp", "would break the seam of --loop; keep one"),
		usage.If(o.Duration > 0 && or(o.Hold, 0)+or(o.HoldEnd, 0) > o.Duration, "duration", "is shorter than the holds that it includes"),
		usage.If(o.hasView() && o.Camera != CameraFit, "view", "fixes the view, which leaves --camera nothing to choose; keep one"),
		usage.If(o.Cell > 0 && or(o.Gap, 0) >= o.Cell, "gap", "is part of the cell, so it must be less than --cell"),
		usage.If(o.Glow > 0 && o.Palette.Background().A == 0, "glow", "needs a background to light; it cannot be transparent"),
		usage.If(o.MaxSize > 0 && !o.makes(sized), "max-size", "needs an output of gif, apng, webp, png, mp4, webm or mov"),
		usage.If(o.Quality > 0 && !o.makes(lossy), "quality", "is only for mp4, webm and mov; the other formats are exact"),
	)
}

func (o Options) hasView() bool   { return o.View != image.Rectangle{} }
func (o Options) hasLength() bool { return o.Frames > 0 || o.Duration > 0 }

// formats returns what the clip is planned for.
func (o Options) formats() []Format {
	if len(o.Formats) == 0 {
		return []Format{o.Target.Format()}
	}
	return o.Formats
}

// makes reports whether any of the formats has one of the traits.
func (o Options) makes(t trait) bool {
	return slices.ContainsFunc(o.formats(), func(f Format) bool { return f.is(t) })
}
