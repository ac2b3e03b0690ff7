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
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/codec/ffmpeg"
	"github.com/liferender/liferender/internal/life"
	"github.com/liferender/liferender/internal/paint"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/seeds"
)

var (
	// ErrOptions matches, by errors.Is, an error that other options would avoid:
	// a value out of range, or a contradiction. It does so for package seeds too.
	ErrOptions = usage.Err
	// ErrNoLoop matches the error of Plan when Options.Loop cannot be met.
	ErrNoLoop = errors.New("no loop")
)

// Plan directs a clip of seed. It checks the options first, and runs the world
// as far as the choices that they leave open require.
func Plan(ctx context.Context, seed *seeds.Seed, o Options) (*Clip, error) {
	d, err := newDirector(pattern.Handle(*seed).Pattern(), o)
	if err != nil {
		return nil, err
	}
	if !o.hasLength() && !o.Loop && !o.makes(moving) {
		d.o.Frames = 1
	}
	if err := d.scout(ctx); err != nil {
		return nil, err
	}
	if d.story, err = d.findStory(ctx); err != nil {
		return nil, err
	}
	return d.fit(ctx)
}

// A director makes the choices that the options leave open.
type director struct {
	o      Options
	seed   *pattern.Pattern
	limits limits

	// early is the world far enough before Options.Start for ages to be exact,
	// and survey looks ahead from Options.Start itself.
	early  *life.World
	survey *survey.Survey
	story  story
	// subject is kept, as it changes little when a clip is cut down to size.
	subject image.Rectangle
}

func newDirector(seed *pattern.Pattern, o Options) (*director, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	o.Formats = slices.Clone(o.formats())
	o.MaxMemory = cmp.Or(o.MaxMemory, pattern.DefaultMemory)
	d := &director{o: o, seed: seed, limits: o.Target.limits()}
	d.limits.most = cmp.Or(d.limits.most, usualCanvas)
	if o.makes(lossy) {
		var err error
		if d.o.FFmpeg, err = ffmpeg.Find(o.FFmpeg); err != nil {
			return nil, err
		}
	}
	return d, d.rehearse()
}

// rehearse tries the formats on a token clip, so that those that cannot work,
// such as a transparent MP4, fail before the world is run.
func (d *director) rehearse() error {
	scene, err := paint.NewScene(paint.Look{Coloring: d.coloring(economy{}), Stage: image.Pt(2, 2), Cell: 1})
	if err != nil {
		return err
	}
	token := &Clip{o: d.o, scene: scene, pacing: pacing{rate: rateOf(defaultFPS)}, shots: 1, ticks: 1}
	return token.checkFormats(d.o.Formats)
}

// scout runs the world up to Options.Start.
func (d *director) scout(ctx context.Context) error {
	lead := min(d.o.Start, int64(d.coloring(economy{}).History()))
	var err error
	if d.early, err = survey.Skip(ctx, d.seed, d.o.Start-lead, d.o.Workers, d.o.MaxMemory); err != nil {
		return err
	}
	origin := d.early
	if lead > 0 {
		origin = d.early.Clone()
		err = origin.Advance(ctx, lead)
	}
	d.survey = survey.New(d.seed, origin)
	return err
}

// clip makes the remaining choices, with the given savings.
func (d *director) clip(ctx context.Context, e economy) (*Clip, error) {
	c := &Clip{o: d.o, seed: d.seed, early: d.early, start: d.o.Start, story: d.story}
	c.o.Quality = cmp.Or(e.quality, d.o.Quality)
	var err error
	if c.pacing, err = d.pace(e); err != nil {
		return nil, err
	}
	c.start += c.skip
	c.shots, c.ticks = c.line.Length()
	if err := c.checkLength(d.o.Formats...); err != nil {
		return nil, err
	}
	if err := d.stage(ctx, c, e); err != nil {
		return nil, err
	}
	if d.story.loop != nil {
		if err := d.warmUp(ctx, c); err != nil {
			return nil, err
		}
	}
	if err := c.checkFormats(d.o.Formats); err != nil {
		return nil, err
	}
	if c.workers, err = c.workerCount(); err != nil {
		return nil, err
	}
	c.notes = d.remarks(c)
	if c.scene.TrueColor() && d.o.makes(pictorial) {
		err = c.learnPalette(ctx)
	}
	return c, err
}

// remarks says where the clip differs from what the options might suggest.
func (d *director) remarks(c *Clip) []string {
	var notes []string
	for _, f := range d.o.Formats {
		if fastest := formats[f].fastest; fastest > 0 && cmp.Or(d.o.FPS, float64(d.limits.fps)) > float64(fastest) {
			notes = append(notes, fmt.Sprintf("%v plays at most %d frames a second, so it runs at that rate", f, fastest))
		}
	}
	if d.o.makes(pictorial) && or(d.o.Grid, false) && !c.look.Grid {
		notes = append(notes, "the cells are too small for --grid, so there is none")
	}
	if d.o.makes(pictorial) && c.scene.Faint() {
		notes = append(notes, "some cells hardly show on this background; try a palette made for it, from liferender list palettes")
	}
	if d.seed.Cells.Bounds().Empty() && d.o.makes(pictorial) {
		notes = append(notes, "the seed has no cells, so the picture is empty")
	}
	if excess := d.excess(c); excess != "" {
		notes = append(notes, fmt.Sprintf("the flags ask for more than %v takes: %s", d.o.Target, excess))
	}
	return notes
}

// excess names the limit of the target that c breaks, if any.
func (d *director) excess(c *Clip) string {
	size, limits := c.scene.Size(), d.limits
	switch {
	case d.o.Target == 0:
	case limits.frames > 0 && c.shots > limits.frames:
		return fmt.Sprintf("%d frames", c.shots)
	case limits.pixels > 0 && c.shots*size.X*size.Y > limits.pixels:
		return fmt.Sprintf("%d million pixels", c.shots*size.X*size.Y/1e6)
	case size.X > max(limits.most.X, limits.canvas.X) || size.Y > max(limits.most.Y, limits.canvas.Y):
		return fmt.Sprintf("%dx%d", size.X, size.Y)
	}
	return ""
}
