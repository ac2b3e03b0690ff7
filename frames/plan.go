// Package frames turns a seed into an animation of the Game of Life in which
// each cell is coloured by its age.
//
// [Plan] looks ahead and settles every choice: the length, the view, the loop.
// The [Clip] that it returns then replays the run whenever it is asked for
// images or an encoded stream, so memory does not grow with its length.
//
// The same seed and options give the same bytes, on any number of cores.
// Errors name an option as the liferender command spells it, such as --max-age.
package frames

import (
	"cmp"
	"context"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/figure"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/seeds"
)

// Plan directs a clip of seed. It checks the options first, and runs the world
// as far as the choices that they leave open require.
func Plan(ctx context.Context, seed *seeds.Seed, o Options) (*Clip, error) {
	if seed == nil {
		return nil, errNoSeed
	}
	if o.Strip != 0 {
		own := o
		own.Caption = ""
		return PlanPanels(ctx, []Panel{{seed, own}}, o)
	}
	if o.Columns > 0 {
		return nil, fault.Errorf("columns", "only goes with --strip or --panel")
	}
	return o.plan(ctx, func(settled direct.Options) (*direct.Director, error) {
		return direct.New(ctx, patternOf(seed), settled)
	})
}

func patternOf(seed *seeds.Seed) *pattern.Pattern { return pattern.Handle(*seed).Pattern() }

// plan checks o, hands it to a director, and fits what that writes to size.
func (o Options) plan(ctx context.Context, newDirector func(direct.Options) (*direct.Director, error)) (*Clip, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	config := render.Config{Formats: o.formats(), Workers: o.Workers, MaxMemory: cmp.Or(o.MaxMemory, engine.DefaultMemory)}
	// What cannot work at any size should fail before the world is run.
	if config.Formats.Any(format.ByFFmpeg) {
		var err error
		if config.FFmpeg, err = ffmpeg.Find(o.FFmpeg); err != nil {
			return nil, err
		}
	}
	for _, f := range config.Formats {
		if err := f.Check(codec.Smallest(o.Palette.Background())); err != nil {
			return nil, fault.Errorf("", "%v", err)
		}
	}
	config.FFmpeg = cmp.Or(config.FFmpeg, o.FFmpeg)
	d, err := newDirector(o.forDirector())
	if err != nil {
		return nil, err
	}
	clip, err := fit.Best(ctx, d, config, o.Progress)
	if err != nil {
		return nil, err
	}
	return &Clip{clip, o.Progress}, nil
}

func (o Options) forDirector() direct.Options {
	var keys []direct.Key
	for _, key := range o.Keys {
		keys = append(keys, direct.Key(key))
	}
	var labels []figure.Label
	for _, l := range o.Labels {
		labels = append(labels, figure.Label(l))
	}
	settled := direct.Options{
		Keys: keys, Labels: labels, Counts: o.Counts, Rulers: o.Rulers, Strip: direct.Strip(o.Strip), Columns: o.Columns,
		Start: o.Start, Until: o.Until, Step: o.Step, Frames: o.Frames, Duration: o.Duration, FPS: o.FPS,
		Hold: o.Hold, HoldEnd: o.HoldEnd, Ramp: o.Ramp, Tween: o.Tween,
		Loop: o.Loop, Reverse: o.Reverse, Bounce: o.Bounce, Plays: o.Plays,
		Size: o.Size, Cell: o.Cell, View: o.View, Margin: o.Margin, Camera: direct.Camera(o.Camera),
		Palette: o.Palette, ColorBy: direct.ColorBy(o.ColorBy), MaxAge: o.MaxAge, AgeScale: o.AgeScale, Trail: o.Trail,
		Gap: o.Gap, Grid: o.Grid, Glow: o.Glow, Caption: o.Caption, Counter: o.Counter,
		Formats: o.formats(), Target: o.Target.limits().For(o.formats()), MaxSize: o.MaxSize, Quality: o.Quality,
		Limits: engine.Limits{Workers: o.Workers, MaxMemory: o.MaxMemory, Engine: engine.Choice(o.Engine)},
	}
	if o.Shape != 0 {
		settled.Shape = new(script.Shape(o.Shape - ShapeSquare))
	}
	return settled
}
