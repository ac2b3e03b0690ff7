package direct

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/whole"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/figure"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/camera"
	"github.com/liferender/liferender/internal/script/timeline"
	"github.com/liferender/liferender/internal/survey"
	"github.com/liferender/liferender/internal/survey/fate"
)

// A Panel is one world of a figure. Its options differ from the others' in view and look alone.
type Panel struct {
	Seed    *pattern.Pattern
	Options Options
}

// A Strip says whether frames stand side by side. The numbers are those of frames.Strip.
type Strip int

// The kinds of strip.
const (
	NoStrip Strip = iota
	NumberedStrip
	BareStrip
)

// matStrength is that of the ink between tiles.
const matStrength = 0.11

// MaxTiles is the most panels, or frames of a strip, on one canvas.
const MaxTiles = 1024

// panels is the story of a figure: several worlds in step, or their frames side by
// side. Each is directed as it would be alone, but with one pace and one size of view.
type panels struct {
	*setup // of the first, with the options of the whole
	all    []*Director
	// period is that in which all loop, or 0.
	period int
}

// A tiling is what a figure settles for one of its panels.
type tiling struct {
	// size, if not zero, is that of the panel; and most bounds it.
	size, most image.Point
	// subject, if not empty, is the cells to show; or else least is their least size.
	subject image.Rectangle
	least   image.Point
	pacing  *pacing
	// typeSize is that of captions.
	typeSize float64
	// legend is false if the figure has one for all.
	legend bool
}

func (t *tiling) settled() bool { return t != nil && t.least != image.Point{} }

// NewFigure directs panels side by side, a strip of frames, or a strip for each panel.
// o has the options of the whole.
func NewFigure(ctx context.Context, all []Panel, o Options) (*Director, error) {
	f := new(panels)
	for _, p := range all {
		if p.Options.Palette.Background().A != all[0].Options.Palette.Background().A {
			return nil, fault.Errorf("background", "can only be transparent for all panels together")
		}
	}
	// A first look at each finds how long the clip should be.
	if err := f.directEach(ctx, all, func(*Options) {}); err != nil {
		return nil, err
	}
	if change := f.agree(&o); change != nil {
		if err := f.directEach(ctx, all, change); err != nil {
			return nil, err
		}
	}
	whole := *f.all[0].setup
	whole.o, f.setup = o, &whole
	return whole.direct(ctx, f)
}

func (f *panels) directEach(ctx context.Context, all []Panel, change func(*Options)) error {
	f.all = nil
	for i, p := range all {
		// The canvas is the figure's, and so is the care for its destination.
		o := p.Options
		o.Size, o.Target.Canvas = image.Point{}, image.Point{}
		if o.Camera == CameraAuto {
			o.Camera = CameraFit
		}
		change(&o)
		d, err := New(ctx, p.Seed, o)
		if err != nil && len(all) > 1 {
			return fmt.Errorf("panel %d: %w", i+1, err)
		} else if err != nil {
			return err
		}
		f.all = append(f.all, d)
	}
	return nil
}

// agree returns the change of options that gives the panels one length, or nil if they have one.
func (f *panels) agree(o *Options) func(*Options) {
	const stripFrames, longestLap = 8, 16
	period, end, travels := 1, int64(0), false
	for _, d := range f.all {
		if s := d.Full; s.Timeline.Loop && period > 0 {
			period, travels = min(period/whole.GCD(period, d.lap.Period), script.MaxFrames)*d.lap.Period, travels || !s.Fixed
		} else if !s.Timeline.Loop {
			period = 0
		}
		if length := d.Full.Generation(d.Full.Timeline.Takes-1) - d.Full.Generation(0); d.Full.Timeline.Loop {
			end = max(end, int64(d.lap.Period))
		} else {
			end = max(end, length)
		}
	}
	switch step := max(o.Step, 1); {
	case o.Loop || period > 0 && o.Strip == NoStrip && period/whole.GCD(period, f.all[0].loopStep(period, usualFrames)) <= usualFrames && period <= 8*usualFrames:
		f.period = period
		return nil
	case o.hasLength() || o.Camera == CameraReveal || o.Strip == NoStrip && (o.Until > 0 || !o.makes(format.Moving)):
		return nil
	case o.Strip == NoStrip:
		return func(p *Options) { p.Until = p.Start + end }
	case o.Until > 0 && o.Step > 0:
		return nil
	case o.Until == 0 && period > 0 && period/step <= longestLap:
		// A ship's last frame shows how far it has come.
		frames := whole.CeilDiv(period, step)
		if travels {
			frames++
		}
		return func(p *Options) { p.Frames = frames }
	case o.Step > 0:
		return func(p *Options) { p.Frames = stripFrames }
	}
	if o.Until > 0 {
		return func(p *Options) { p.Frames = int(min(o.Until-o.Start+1, stripFrames)) }
	}
	// Round numbers read better under the frames.
	step := (max(end, 1)-1)/(stripFrames-1) + 1
	unit := int64(math.Pow(10, max(math.Floor(math.Log10(float64(step)/2)), 0)))
	return func(p *Options) { p.Frames, p.Step = int(min(end+1, stripFrames)), int((step+unit-1)/unit*unit) }
}

func (f *panels) terms() terms {
	return terms{bytes: usualBytes, mustFinish: true}
}

// pacing returns the one that all panels are to keep, or nil if they will anyway.
func (f *panels) pacing(e Economy) *pacing {
	first := f.all[0]
	if f.period > 0 {
		l := loop{first.setup, &survey.Loop{Cycle: fate.Cycle{Period: f.period, Shift: first.lap.Shift}}}
		return new(l.pace(e))
	}
	if r, ok := first.story.(*run); ok {
		return new(r.pace(e))
	}
	return nil
}

func (f *panels) write(ctx context.Context, e Economy) (*script.Script, error) {
	pace, first := f.pacing(e), f.all[0].Full
	frames := 1
	if f.o.Strip != NoStrip {
		frames = len(stripShots(first))
	}
	if frames*len(f.all) > MaxTiles {
		return nil, (fault.Usage | fault.TooLarge).Errorf("strip", "would have %d frames, and the most is %d; set --frames", frames*len(f.all), MaxTiles)
	}
	// The panels as they would be alone show how much each needs.
	t, apart := tiling{pacing: pace}, false
	for _, d := range f.all {
		subject := d.Full.Framed
		t.least = image.Pt(max(t.least.X, subject.Dx()), max(t.least.Y, subject.Dy()))
		t.subject, apart = t.subject.Union(subject), apart || !subject.Overlaps(first.Framed) || d.o.hasView() || !d.Full.Fixed
	}
	// Like views of worlds that start alike are easier to compare.
	if size := t.subject.Size(); apart || size.X*size.Y > t.least.X*t.least.Y*3/2 {
		t.subject = image.Rectangle{}
	} else {
		t.least = size
	}
	g, err := f.newGrid(&t, frames)
	if err != nil {
		return nil, err
	}
	var scripts []*script.Script
	for _, d := range f.all {
		d.tile = &t
		s, err := d.writePanel(ctx, d.story, e)
		if err != nil {
			return nil, err
		}
		scripts = append(scripts, s)
	}
	return f.join(scripts, g)
}

// stripShots returns one for each take that s shows, in their order, and in a
// film one for each view of it. None is a blend.
func stripShots(s *script.Script) (all []timeline.Shot) {
	type sight struct {
		take int
		view camera.View
	}
	seen := map[sight]bool{}
	for _, shot := range s.ListShots() {
		this := sight{take: shot.From}
		if s.Timeline.Listed != nil {
			shot.To, shot.Mix, this.view = shot.From, 0, s.Camera(s.Timeline.Position(shot))
		}
		if shot.Mix == 0 && !seen[this] {
			seen[this], all = true, append(all, shot)
		}
	}
	return all
}

// join returns the Script of the whole.
func (f *panels) join(scripts []*script.Script, g grid) (*script.Script, error) {
	fig, ticks, page := new(script.Figure), scripts[0].Ticks, scripts[0].Look.Palette.Background()
	for _, s := range scripts {
		g.tile = image.Pt(max(g.tile.X, s.Size().X), max(g.tile.Y, s.Size().Y))
		if f.o.Strip == NoStrip {
			fig.Tiles, ticks = append(fig.Tiles, script.Tile{Script: s, Shots: s.ListShots()}), max(ticks, s.Ticks)
			continue
		}
		for _, shot := range stripShots(s) {
			fig.Tiles, ticks = append(fig.Tiles, script.Tile{Script: s, Shots: []timeline.Shot{shot}}), 1
		}
	}
	if g.gutter > 0 && page.A != 0 {
		fig.Mat = script.Ink(page, matStrength)
	}
	fig.Size = cmp.Or(f.o.canvas(), g.size(len(fig.Tiles)))
	for i := range fig.Tiles {
		tile := &fig.Tiles[i]
		r := g.place(i, len(fig.Tiles), fig.Size)
		if tile.At = r.Min; g.number > 0 {
			shot := tile.Shots[0]
			number := tile.Script.Seed.Generation + tile.Script.Generation(shot.From)
			if tile.Script.Timeline.Loop {
				number = tile.Script.Generation(shot.From) - tile.Script.Generation(0)
			}
			at := script.Point{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Max.Y) + float64(g.number)*0.55}
			fig.Marks = append(fig.Marks, script.Mark{Text: strconv.FormatInt(number, 10), From: at, Anchor: 0.5, Size: math.Round(float64(g.number) / 1.6), Color: script.Ink(page, 1)})
		}
	}
	if g.title.Height > 0 {
		title, err := figure.Bar(g.title, image.Rect(0, fig.Size.Y-g.title.Height, fig.Size.X, fig.Size.Y), scripts[0].Look.Coloring)
		if err != nil {
			return nil, err
		}
		// On the mat it needs no band of its own.
		fig.Marks = append(fig.Marks, slices.DeleteFunc(title(script.Sight{}), func(m script.Mark) bool { return m.Color == script.Ink(page, figure.BandStrength) })...)
	}
	whole := fig.Script(ticks)
	for i, s := range scripts {
		for _, note := range slices.Concat(s.Notes, f.all[i].panelNotes(s)) {
			if !slices.Contains(whole.Notes, note) {
				whole.Notes = append(whole.Notes, note)
			}
		}
	}
	if f.period > 0 && len(scripts) > 1 {
		whole.Summary = summary(scripts[0], fmt.Sprintf("a perfect loop of period %d", f.period))
	}
	if f.o.Strip != NoStrip {
		whole.Summary = fmt.Sprintf("%d tiles of %dx%d; %s", len(fig.Tiles), g.tile.X, g.tile.Y, whole.Summary)
		whole.Timeline.Loop, whole.Playback = false, script.Playback{}
	}
	return whole, CheckCanvas("cell", fig.Size)
}
