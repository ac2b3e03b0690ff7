// Package film directs shots in order. It knows nothing of what they show.
package film

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/decor"
	"github.com/liferender/liferender/internal/direct/ink"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/direct/pace"
	"github.com/liferender/liferender/internal/direct/target"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/script/timeline"
)

// A Brief is what a film settles for a shot.
type Brief struct {
	Size image.Point
	FPS  int
	// Longest is the most that a shot with an open length may last.
	Longest time.Duration
	// Opens is true for the first, into which nothing leads.
	Opens bool
	// Closing is how long the transition that closes a loop takes at its end.
	Closing time.Duration
	// Titles are the film's, with their times counted from the shot's start, and Corner is the size of its logo.
	Titles []option.Title
	Corner image.Point
	direct.Economy
}

// Directed is a shot as it came out.
type Directed struct {
	*script.Script
	Length time.Duration
	// Transition leads into it, and lasts for Passage, or if that is 0, for the usual time.
	Transition script.TransitionKind
	Passage    time.Duration
	HasLogo    bool
}

// A Shot directs itself anew each time.
type Shot func(context.Context, Brief) (Directed, error)

// UsualPassage is how long each kind of transition lasts.
var UsualPassage = [...]time.Duration{script.Fade: time.Second / 2, script.Cut: 0, script.Crumble: 1500 * time.Millisecond}

// flashes is how many changes in a second are too many.
const flashes = 7

type director struct {
	o     option.Clip
	shots []Shot
	logo  *layout.Logo
	// directed are without their Scripts, of which grounds and notes are kept.
	directed []Directed
	grounds  []color.NRGBA
	notes    script.Notes
}

// New directs every shot once, to check it and to learn its length. o has the options of the whole.
func New(ctx context.Context, shots []Shot, o option.Clip) (direct.Director, error) {
	logo, err := decor.LogoOf("logo", o.Decor.Logo)
	if err != nil {
		return nil, err
	}
	d := &director{o: o, shots: shots, logo: logo}
	for i := range shots {
		t, err := d.direct(ctx, i, d.brief(direct.Economy{}, d.rate(direct.Economy{})))
		if err != nil {
			return nil, err
		}
		for _, note := range t.Notes {
			d.notes.Add("shot %d: %s", i+1, note)
		}
		ground := t.Ground()
		t.Script, d.o.Duration = nil, d.o.Duration+t.Length
		d.directed, d.grounds = append(d.directed, t), append(d.grounds, ground)
	}
	for _, t := range o.Decor.Titles {
		d.notes.AddIf(t.From >= d.o.Duration, "the title %q never shows: the film ends at %v", t.Text, d.o.Duration)
	}
	return d, nil
}

// direct returns shot i, once those before it have their lengths.
func (d *director) direct(ctx context.Context, i int, b Brief) (Directed, error) {
	var start time.Duration
	for _, t := range d.directed[:i] {
		start += t.Length
	}
	for _, t := range d.o.Decor.Titles {
		if t.To == 0 || t.To > start {
			t.From, t.To = t.From-start, max(t.To-start, 0)
			b.Titles = append(b.Titles, t)
		}
	}
	if b.Opens = i == 0; d.closes() && i == len(d.shots)-1 {
		b.Closing = cmp.Or(d.directed[0].Passage, UsualPassage[d.directed[0].Transition])
	}
	t, err := d.shots[i](ctx, b)
	if err == nil && t.Passage > t.Length {
		err = fault.Errorf("transition", "of %v is longer than its shot, which lasts %v", t.Passage, t.Length)
	}
	if err != nil {
		return t, fmt.Errorf("shot %d: %w", i+1, err)
	}
	return t, nil
}

func (d *director) closes() bool {
	return d.o.Makes(format.Timed) && d.o.Plays != 1 && len(d.shots) > 1
}

func (d *director) rate(e direct.Economy) codec.Rate {
	rate := pace.Pacer{Time: &d.o.Time, Output: &d.o.Output}.FilmRate()
	if d.o.FPS == 0 && d.o.Target.FPS == 0 && d.o.Makes(format.Timed) {
		most := min(rate.PerSecond(), pace.Brisk, float64(e.Cap(math.MaxInt))/d.o.Duration.Seconds())
		return pace.RateOf(max(math.Floor(most+1e-6), 1))
	}
	return rate
}

func (d *director) brief(e direct.Economy, rate codec.Rate) Brief {
	const shape = 16.0 / 9
	width, given, most := 1280.0, d.o.WholeCanvas(), d.o.Target.Largest()
	if d.o.Makes(format.Timed) {
		width = 800
	}
	width = min(width, float64(most.X), shape*float64(most.Y)) * (1 - e.Shrink)
	b := Brief{FPS: max(int(math.Round(rate.PerSecond())), 1), Longest: cmp.Or(d.o.Target.Longest/time.Duration(len(d.shots)), time.Hour), Economy: e}
	b.Size.X = cmp.Or(given.X, int(width)&^1)
	b.Size.Y = cmp.Or(given.Y, int(float64(b.Size.X)/shape+0.5)&^1)
	if b.Shrink, b.Takes = 0, 0; d.logo != nil {
		b.Corner = decor.LogoSize(d.logo, b.Size, 0)
	}
	return b
}

func (d *director) Write(_ context.Context, e direct.Economy) (*script.Script, error) {
	rate := d.rate(e)
	b, f := d.brief(e, rate), &script.Film{Closes: d.closes()}
	if !slices.ContainsFunc(d.grounds, func(c color.NRGBA) bool { return c.A == 0 }) {
		f.Ground = d.grounds[0]
	}
	_, look := decor.Under(&d.o.Decor, d.o.Look)
	for i := range 8 {
		f.Sparks = append(f.Sparks, look.Palette.At(float64(i)/9))
	}
	var end time.Duration
	for i, t := range d.directed {
		// Rounding the sums keeps the whole exact.
		start := pace.Ticks(end, rate)
		end += t.Length
		shot := script.Shot{Start: start, Ticks: pace.Ticks(end, rate) - start, Transition: script.Transition{Kind: t.Transition}}
		if shot.Ticks == 0 {
			return nil, fault.Errorf("", "shot %d: it lasts %v, which is less than a frame", i+1, t.Length)
		}
		if t.Transition != script.Cut {
			shot.Transition.Ticks = pace.Ticks(cmp.Or(t.Passage, min(UsualPassage[t.Transition], t.Length/2)), rate)
		}
		shot.Write = func(ctx context.Context) (*script.Script, error) {
			t, err := d.direct(ctx, i, b)
			return t.Script, err
		}
		f.Shots = append(f.Shots, shot)
	}
	if last := &f.Shots[len(f.Shots)-1]; f.Closes {
		f.Shots[0].Transition.Ticks = min(f.Shots[0].Transition.Ticks, last.Ticks-last.Transition.Ticks)
	}
	scene := script.Scene{Ticks: pace.Ticks(end, rate), Layers: append([]script.Layer{{Content: f, Box: image.Rectangle{Max: b.Size}}}, d.logoLayers(f, b)...)}
	s := &script.Script{
		Size: b.Size, Rate: rate, Scenes: []script.Scene{scene}, Loops: f.Closes, Step: 1, Notes: slices.Clone(d.notes),
		Playback: script.Playback{Plays: d.o.Plays, Quality: cmp.Or(e.Quality, d.o.Quality)}, Summary: fmt.Sprintf("a film of %d shots", len(d.shots)),
	}
	for i := range max(len(f.Shots)-flashes, 0) {
		s.Notes.AddIf(rate.Duration(f.Shots[i+flashes].Start-f.Shots[i+1].Start) < time.Second,
			"so many cuts in a second may strobe, which can cause seizures; give the shots a longer --duration")
	}
	s.Notes.AddIf(!d.o.Makes(format.Moving), "a still shows only the first frame of the first --shot")
	if len(d.shots) == 1 {
		s.Summary = "a film of one shot"
	}
	return s, script.CheckLength(scene.Ticks)
}

// logoLayers returns those of the logo, which has a plate if any shot needs one, and gives way to a shot's own.
func (d *director) logoLayers(f *script.Film, b Brief) []script.Layer {
	if d.logo == nil {
		return nil
	}
	var plate color.NRGBA
	for _, ground := range d.grounds {
		if ground.A != 0 {
			plate = cmp.Or(plate, ink.PlateFor(d.logo.Small, ground))
		}
	}
	layers := d.logo.Layers(decor.Corner(b.Corner, b.Size), plate)
	for i := 0; i < len(layers) && slices.ContainsFunc(d.directed, func(t Directed) bool { return t.HasLogo }); i++ {
		layers[i].Pose = func(tick int, _ timeline.Entry) (pose script.Pose) {
			p := f.At(tick)
			if !d.directed[p.To.Shot].HasLogo {
				pose.Opacity = p.Share
			}
			if !d.directed[p.From.Shot].HasLogo {
				pose.Opacity += 1 - p.Share
			}
			return pose
		}
	}
	return layers
}

// Economies gives up what any shot might, and then size and frames in turn.
func (d *director) Economies() []direct.Economy {
	l := direct.NewLadder(&d.o.Output)
	l.Add(true, func(e *direct.Economy) { e.Trail, e.Bands, e.Halo = direct.DefaultTrail/2, 12, 0.5 })
	l.Add(true, func(e *direct.Economy) { e.Trail, e.Bands, e.Halo = direct.DefaultTrail, 6, 1 })
	for _, floor := range []struct{ shrink, fps float64 }{{0.25, 12}, {0.5, 8}, {0.75, 4}} {
		for d.o.WholeCanvas() == (image.Point{}) && l.Last().Shrink < floor.shrink {
			l.Add(true, func(e *direct.Economy) { e.Shrink = 1 - (1-e.Shrink)*direct.Less })
		}
		if d.o.FPS == 0 && d.o.Target.FPS == 0 && d.o.Makes(format.Timed) {
			l.Thin(pace.Ticks(d.o.Duration, d.rate(direct.Economy{})), max(int(floor.fps*d.o.Duration.Seconds()), 2))
		}
	}
	return l
}

func (d *director) UsualBytes() int64 {
	if d.o.Size != (image.Point{}) {
		return 0
	}
	return target.UsualBytes
}
