// Package frames turns a seed into an animation of the Game of Life in which
// each cell is coloured by its age.
//
// [Plan] looks ahead and settles every choice: the length, the view, the loop.
// The [Clip] that it returns then replays the run whenever it is asked for
// images or an encoded stream, so memory does not grow with its length.
//
// The same seed and options give the same bytes, on any number of cores.
// Errors and notes name the field to change, such as Options.MaxAge.
package frames

import (
	"cmp"
	"context"
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/decor"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/seeds"
)

// Plan directs a clip of seed. It checks the options first, and runs the world
// as far as the choices that they leave open require.
func Plan(ctx context.Context, seed *seeds.Seed, o Options) (*Clip, error) {
	if seed == nil {
		return nil, errNoSeed
	}
	return o.plan(ctx, nil, func() (direct.Director, error) { return o.seedDirector(ctx, seed) })
}

func (o Options) seedDirector(ctx context.Context, seed *seeds.Seed) (direct.Director, error) {
	if o.Strip != 0 {
		own := o
		own.Caption = ""
		return o.panelsDirector(ctx, []Panel{{seed, own}})
	}
	if o.Columns > 0 {
		return nil, fault.Errorf("columns", "only goes with --strip or --panel")
	}
	return o.decorated(ctx, false, func(adapt func(*option.Clip)) (direct.Director, error) {
		all := o.clip()
		adapt(&all)
		return life.New(ctx, patternOf(seed), all)
	})
}

func patternOf(seed *seeds.Seed) *pattern.Pattern { return pattern.Handle(*seed).Pattern() }

// decorated returns a director with the background, titles and logo added to one that leaves them out.
// It must adapt each set of its options to them.
func (o Options) decorated(ctx context.Context, figure bool, newDirector func(adapt func(*option.Clip)) (direct.Director, error)) (direct.Director, error) {
	return fit.Shaped(ctx, o.clip().Output, func(canvas image.Point) (direct.Director, error) {
		whole := o.clip()
		whole.Target.Canvas = canvas
		ground, look := decor.Under(&whole.Decor, whole.Look)
		whole.Aside = decor.Aside(&whole.Decor, figure)
		d, err := newDirector(func(c *option.Clip) {
			if c.Aside, c.Target.Canvas = whole.Aside, canvas; look.Clear {
				if c.Clear = true; !c.HasPalette() {
					c.Palette = look.Palette
				}
				c.Palette = c.Palette.WithBackground(look.Palette.Background())
			}
		})
		if err != nil {
			return nil, err
		}
		return decor.Around(d, whole, ground)
	})
}

// plan checks o, and fits what a director writes to size.
func (o Options) plan(ctx context.Context, set *fit.Set, newDirector func() (direct.Director, error)) (_ *Clip, err error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	config := render.Config{Formats: o.formats(), FFmpeg: o.FFmpeg, Sound: o.Sound.source, Workers: o.Workers, MaxMemory: cmp.Or(o.MaxMemory, engine.DefaultMemory)}
	// What cannot work at any size should fail before the world is run.
	if config.Formats.Any(format.ByFFmpeg) {
		if config.FFmpeg, err = ffmpeg.Find(o.FFmpeg); err != nil {
			return nil, err
		}
	}
	if err := config.CheckTrack(ctx); err != nil {
		return nil, err
	}
	for _, f := range config.Formats {
		if err := f.Check(codec.Smallest(o.Palette.Background())); err != nil {
			return nil, fault.Errorf("", "%v", err)
		}
	}
	job := fit.Job{Options: o.clip(), Config: config, Progress: o.Progress, Set: set}
	if job.Director, err = newDirector(); err != nil {
		return nil, err
	}
	job.Director = fit.Calmed(job.Director, config.Formats, set)
	clip, err := job.Best(ctx)
	if err != nil {
		return nil, err
	}
	return new(Clip(clip.Handle(o.Progress))), nil
}
