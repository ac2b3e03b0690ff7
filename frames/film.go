package frames

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/film"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/fit"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/render"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/seeds"
)

const maxShots = 100

// A Shot is one stretch of a film: a Seed, Panels, a Card, or with none of them, its titles alone.
type Shot struct {
	Seed   *seeds.Seed
	Panels []Panel
	Card   *Card
	// Options has its time, view and look. Size, FPS, Plays and the fields from Formats on are the
	// film's. Duration is for how long it shows, at the pace that suits it; the default is about 7
	// seconds besides its transition, or the time to read a title.
	Options    Options
	Transition Transition
	// Load, if set, gives the shot in place of the other fields. It is called each time that the shot
	// is needed, perhaps from several goroutines, so large pictures need not stay in memory.
	Load func() (Shot, error)
}

// A Transition leads into a shot, within its first moments. That of the first shot closes the loop
// of a GIF, an APNG or a WebP, at the end of the last. The zero value is a fade of half a second.
type Transition struct {
	Kind TransitionKind
	// Duration is 0 for the usual one.
	Duration time.Duration
}

// A TransitionKind is how one shot gives way to the next.
type TransitionKind int

// The kinds.
const (
	TransitionFade = TransitionKind(script.Fade)
	TransitionCut  = TransitionKind(script.Cut)
	// TransitionLife breaks the old picture into living cells, which die away. It takes 1.5 seconds.
	TransitionLife = TransitionKind(script.Crumble)
)

var transitionNames = words.List[TransitionKind]{TransitionFade: "fade", TransitionCut: "cut", TransitionLife: "life"}

// String returns the kind's name, such as "fade".
func (k TransitionKind) String() string { return transitionNames.String(k) }

// PlanFilm directs up to 100 shots in order, and checks them all. The film lasts exactly their sum. o has
// its Size, FPS, Plays and output, the Titles and the Logo that lie over all shots, and the Palette
// of its transitions. A Frame tells of the shot that is taking over, or has.
func PlanFilm(ctx context.Context, shots []Shot, o Options) (*Clip, error) {
	if len(shots) == 0 || len(shots) > maxShots {
		return nil, fault.Errorf("shot", "must be given from 1 to %d times", maxShots)
	}
	if i := slices.IndexFunc(o.formats(), func(f format.Format) bool { return !f.Is(format.Pictorial) || f == format.SVG }); i >= 0 {
		return nil, fault.Errorf("shot", "makes a film, which %v cannot hold", o.formats()[i])
	}
	if o.Duration > 0 || o.Frames > 0 {
		return nil, fault.Errorf("duration", "belongs to each shot, and a film lasts their sum")
	}
	var all []film.Shot
	for _, shot := range shots {
		all = append(all, func(ctx context.Context, b film.Brief) (film.Directed, error) { return shot.direct(ctx, o, b) })
	}
	return o.plan(ctx, nil, func() (direct.Director, error) {
		return film.New(ctx, all, o.clip())
	})
}

// direct directs s as a part of a film.
func (s Shot) direct(ctx context.Context, whole Options, b film.Brief) (t film.Directed, err error) {
	if s.Load != nil {
		if s, err = s.Load(); err != nil {
			return t, err
		}
	}
	o := s.Options
	o.Size, o.FPS, o.Plays, o.Formats, o.Target, o.MaxSize, o.Quality = b.Size, 0, 0, nil, 0, 0, 0
	o.Workers, o.Engine, o.MaxMemory, o.Sound = whole.Workers, whole.Engine, whole.MaxMemory, Sound{}
	for _, f := range whole.formats() {
		o.Formats = append(o.Formats, Format(f))
	}
	t = film.Directed{Transition: script.TransitionKind(s.Transition.Kind), Passage: s.Transition.Duration, HasLogo: o.Logo != nil}
	if err := s.check(); err != nil {
		return t, err
	}
	o.shot = &inFilm{Brief: b, bare: s.Seed == nil && s.Panels == nil && s.Card == nil}
	if !b.Opens {
		o.shot.entry = cmp.Or(t.Passage, film.UsualPassage[t.Transition])
	}
	t.Length = s.length(o.shot)
	o.shot.length = t.Length
	if err := o.Check(); err != nil {
		return t, err
	}
	// What directs itself to a length is given it. Any other seed keeps its own pace.
	if o.Duration = 0; s.Card != nil || o.Frames == 0 && (o.Endless || o.Camera == CameraReveal) {
		o.Duration = t.Length
	}
	var d direct.Director
	switch {
	case s.Card != nil:
		if err = s.Card.check(o); err == nil {
			d, err = s.Card.director(o)
		}
	case s.Panels != nil:
		d, err = o.panelsDirector(ctx, s.Panels)
	default:
		d, err = o.seedDirector(ctx, cmp.Or(s.Seed, new(seeds.Seed)))
	}
	if err != nil {
		return t, err
	}
	if t.Script, err = fit.Calmed(d, o.formats(), nil).Write(ctx, b.Economy); err != nil {
		return t, err
	}
	for _, title := range o.Titles {
		if title.From >= cmp.Or(t.Length, maxDuration) {
			t.Notes = append(t.Notes, fmt.Sprintf("the title %q never shows: the shot ends at %v", title.Text, t.Length))
		}
	}
	t.Length = cmp.Or(t.Length, t.Rate.Duration(t.Ticks())+b.Closing)
	return t, render.CheckShot(t.Script, o.formats())
}

func (s Shot) check() error {
	subjects := 0
	for _, has := range []bool{s.Seed != nil, s.Panels != nil, s.Card != nil} {
		if has {
			subjects++
		}
	}
	return cmp.Or(
		fault.If(subjects > 1, "shot", "shows a seed, panels or a card, and no two of them"),
		fault.If(subjects == 0 && len(s.Options.Titles) == 0 && s.Options.Background == nil && s.Options.Logo == nil, "shot", "needs a seed, a card or a --title"),
		fault.Range("transition", s.Transition.Kind, TransitionFade, TransitionLife),
		fault.Range("transition", s.Transition.Duration, 0, time.Minute),
		fault.If(s.Transition.Kind == TransitionCut && s.Transition.Duration > 0, "transition", "cut takes no time"),
	)
}

// length returns for how long s shows, or 0 if its own Script is to tell.
func (s Shot) length(in *inFilm) time.Duration {
	o, usual := &s.Options, 7*time.Second
	switch {
	case o.Duration > 0:
		return o.Duration
	case len(o.Keys) > 0:
		return slices.MaxFunc(o.Keys, func(a, b Key) int { return cmp.Compare(a.Time, b.Time) }).Time + option.Or(o.HoldEnd, 0)
	case o.Frames > 0 || s.Card != nil && in.Longest > usual:
		return 0
	case in.bare:
		usual = 3 * time.Second
	case o.Camera == CameraReveal:
		usual = 10 * time.Second
	}
	usual += in.entry + option.Or(o.Hold, 0) + option.Or(o.HoldEnd, 0)
	for _, t := range o.Titles {
		usual = max(usual, t.To, max(t.From, in.entry)+(pattern.ReadingTime(t.Text)+time.Second).Round(time.Second/2))
	}
	return min(usual+in.Closing, in.Longest)
}

// inFilm is what a shot's options owe to its film.
type inFilm struct {
	film.Brief
	// Of its length, the transition into it takes entry.
	length, entry time.Duration
	// bare is true if the shot has no cells.
	bare bool
}
