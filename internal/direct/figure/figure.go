// Package figure directs several worlds in step, or the frames of one side by side.
package figure

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/life"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
)

// A World is one of a figure. Its options differ from the others' in view and look alone.
type World struct {
	Seed    *pattern.Pattern
	Options option.Clip
}

// matStrength is that of the ink between tiles, and frameStrength of the line that parts them on a clear page.
const matStrength, frameStrength = 0.11, 0.58

// MaxTiles is the most panels, or frames of a strip, on one canvas.
const MaxTiles = 1024

// A figure is a direct.Director. Each of its worlds is directed as it would be alone,
// but with one pace and one size of view.
type figure struct {
	o      option.Clip // of the whole
	worlds []World
	all    []*life.Director
	// period is that in which all loop, or 0.
	period int
	first  *life.Draft // with no economy
}

// New directs panels side by side, a strip of frames, or a strip for each panel.
// o has the options of the whole.
func New(ctx context.Context, all []World, o option.Clip) (direct.Director, error) {
	f := &figure{o: o, worlds: all}
	for _, p := range all {
		if p.Options.Palette.Background().A != all[0].Options.Palette.Background().A {
			return nil, fault.Errorf("background", "can only be transparent for all panels together")
		}
	}
	// A first look at each finds how long the clip should be.
	if err := f.directEach(ctx, func(*option.Clip) {}); err != nil {
		return nil, err
	}
	if change := f.agree(&o); change != nil {
		if err := f.directEach(ctx, change); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *figure) directEach(ctx context.Context, change func(*option.Clip)) error {
	f.all = nil
	for i, p := range f.worlds {
		// The canvas is the figure's, and so is the care for its destination.
		o := p.Options
		o.Size, o.Target.Canvas, o.Aside = image.Point{}, image.Point{}, option.Margins{}
		if o.Camera == option.CameraAuto {
			o.Camera = option.CameraFit
		}
		change(&o)
		d, err := life.New(ctx, p.Seed, o)
		if err != nil && len(f.worlds) > 1 {
			return fmt.Errorf("panel %d: %w", i+1, err)
		} else if err != nil {
			return err
		}
		f.all = append(f.all, d)
	}
	return nil
}

// agree returns the change of options that gives the panels one length, or nil if they have one.
func (f *figure) agree(o *option.Clip) func(*option.Clip) {
	const stripFrames, longestLap = 8, 16
	period, end, travels := 1, int64(0), false
	for _, d := range f.all {
		if s := d.Full; s.Timeline.Loop && d.Period() > 0 {
			period, travels = min(period/whole.GCD(period, d.Period()), script.MaxFrames)*d.Period(), travels || !s.Fixed
			end = max(end, int64(d.Period()))
		} else {
			period, end = 0, max(end, s.Latest()-s.Generation(0))
		}
	}
	switch step := max(o.Step, 1); {
	case o.Loop || period > 0 && o.Strip == option.NoStrip && f.all[0].LoopTakes(period, target.UsualFrames) <= target.UsualFrames && period <= 8*target.UsualFrames:
		f.period = period
		return nil
	case o.Endless && o.Strip == option.NoStrip:
		return f.agreeEndless()
	case o.HasLength() || o.Camera == option.CameraReveal || o.Strip == option.NoStrip && (o.Until > 0 || !o.Makes(format.Moving)):
		return nil
	case o.Strip == option.NoStrip:
		return func(p *option.Clip) { p.Until = p.Start + end }
	case o.Until > 0 && o.Step > 0:
		return nil
	case o.Until == 0 && period > 0 && period/step <= longestLap:
		// A ship's last frame shows how far it has come.
		frames := whole.CeilDiv(period, step)
		if travels {
			frames++
		}
		return func(p *option.Clip) { p.Frames = frames }
	case o.Step > 0:
		return func(p *option.Clip) { p.Frames = stripFrames }
	case o.Until > 0:
		return func(p *option.Clip) { p.Frames = int(min(o.Until-o.Start+1, stripFrames)) }
	}
	// Round numbers read better under the frames.
	step := (max(end, 1)-1)/(stripFrames-1) + 1
	unit := int64(math.Pow(10, max(math.Floor(math.Log10(float64(step)/2)), 0)))
	return func(p *option.Clip) { p.Frames, p.Step = int(min(end+1, stripFrames)), int((step+unit-1)/unit*unit) }
}

// agreeEndless is agree for loops that each fill the time in their own way.
func (f *figure) agreeEndless() func(*option.Clip) {
	first := f.all[0].Full
	differs := func(d *life.Director) bool {
		return d.Full.Rate != first.Rate || d.Full.Ticks != first.Ticks || d.Period() != f.all[0].Period()
	}
	if !slices.ContainsFunc(f.all, differs) {
		return nil
	}
	quickest := slices.MaxFunc(f.all, func(a, b *life.Director) int { return cmp.Compare(a.Full.Rate.PerSecond(), b.Full.Rate.PerSecond()) }).Full
	return func(p *option.Clip) {
		p.FPS, p.Frames, p.Duration = quickest.Rate.PerSecond(), 0, quickest.Rate.Duration(quickest.Ticks)
	}
}

func (f *figure) Economies() []direct.Economy { return f.first.Economies(&f.o, true) }

func (f *figure) UsualBytes() int64 { return life.UsualBytes(&f.o) }

func (f *figure) Write(ctx context.Context, e direct.Economy) (*script.Script, error) {
	first := f.all[0].Full
	frames := 1
	if f.o.Strip != option.NoStrip {
		frames = len(stripEntries(first))
	}
	if frames*len(f.all) > MaxTiles {
		return nil, (fault.Usage | fault.TooLarge).Errorf("strip", "would have %d frames, and the most is %d; set --frames", frames*len(f.all), MaxTiles)
	}
	// The panels as they would be alone show how much each needs.
	t, apart := life.Tiling{Plan: f.all[0].Plan(f.period, e)}, false
	for i, d := range f.all {
		subject := d.Full.Framed
		t.Least = image.Pt(max(t.Least.X, subject.Dx()), max(t.Least.Y, subject.Dy()))
		t.Subject, apart = t.Subject.Union(subject), apart || !subject.Overlaps(first.Framed) || f.worlds[i].Options.HasView() || !d.Full.Fixed
	}
	// Like views of worlds that start alike are easier to compare.
	if size := t.Subject.Size(); apart || size.X*size.Y > t.Least.X*t.Least.Y*3/2 {
		t.Subject = image.Rectangle{}
	} else {
		t.Least = size
	}
	g, err := f.newGrid(&t, frames)
	if err != nil {
		return nil, err
	}
	var drafts []*life.Draft
	for _, d := range f.all {
		s, err := d.Tiled(ctx, &t, e)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, s)
	}
	f.first = cmp.Or(f.first, drafts[0])
	return f.join(drafts, g)
}
