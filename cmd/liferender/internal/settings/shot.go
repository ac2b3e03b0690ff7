package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/seeds"
)

// suitsShot reports whether a setting may differ from one shot to the next.
func (s Setting) suitsShot() bool {
	return s.Group != "Output" && s.Group != "Other" && !slices.Contains([]string{"shot", "size", "fps", "plays", "each", "encoding"}, s.Name)
}

func transition(s string) (t frames.Transition, err error) {
	kind, length, timed := strings.Cut(strings.Join(strings.Fields(s), " "), " ")
	if t.Kind, err = transitions.Parse(kind); err == nil && timed {
		t.Duration, err = positiveDuration(length)
	}
	return t, err
}

// ShotValues returns the settings of each shot of a film, with the common ones that it has a use for.
func (v Values) ShotValues() (all []Values, err error) {
	for i, flags := range v["shot"] {
		own, err := OwnValues("shot", flags)
		if err != nil {
			return nil, fault.Errorf("", "shot %d: %v", i+1, err)
		}
		common := maps.Clone(v)
		for _, s := range All() {
			// The titles and the logo lie over the whole. A shot's panels are read within the common limit, by the common ffmpeg.
			if v.Has(s.Name) && s.Name != "max-memory" && s.Name != "ffmpeg" && (!s.suitsShot() || s.Name == "title" || s.Name == "logo") {
				common[inFilm] = append(common[inFilm], s.Name)
				delete(common, s.Name)
			}
		}
		merged := own.Over(common)
		for _, s := range All() {
			if !own.Has(s.Name) && (!s.satisfied(merged) || merged.isCard() && s.For&(Card|CardShot) == 0) {
				delete(merged, s.Name)
			}
		}
		all = append(all, merged)
	}
	return all, nil
}

// inFilm is the key under which the Values of a shot list the settings that its film has kept.
const inFilm = "(in a film)"

// filmSubject checks the flags of each shot. Their files are read whenever they are needed.
func (r *Request) filmSubject(open Opener) (*Subject, error) {
	all, err := r.Values.ShotValues()
	if err := cmp.Or(err,
		fault.If(r.Each != "", "shot", "cannot go with --each"),
		fault.If(r.SaveSeed != "", "save-seed", "writes one seed, and there is one for each --shot"),
	); err != nil {
		return nil, err
	}
	whole, open := &Subject{Bare: new(seeds.Seed), Seed: new(seeds.Seed)}, readingOnce(open)
	for i, v := range all {
		request, err := v.Request()
		var s *Subject
		if err == nil {
			s, err = request.Subject(open)
		}
		if err != nil {
			return nil, fmt.Errorf("shot %d: %w", i+1, err)
		}
		for _, note := range slices.Concat(s.Bare.Info().Warnings, s.Bare.Info().Notes, s.Notes) {
			whole.Notes = append(whole.Notes, fmt.Sprintf("shot %d: %s", i+1, note))
		}
		whole.shots = append(whole.shots, frames.Shot{Load: func() (frames.Shot, error) {
			own := *request
			return own.shot(open)
		}})
	}
	loops := r.Options.Plays != 1 && len(all) > 1 && slices.ContainsFunc(r.Options.Formats, func(f frames.Format) bool { return format.Format(f).Is(format.Timed) })
	if all[0].Get("transition") != r.Values.Get("transition") && !loops {
		whole.Notes = append(whole.Notes, "shot 1: its --transition only closes a loop, as of a GIF")
	}
	for _, s := range All() {
		used := func(v Values) bool { return slices.Equal(v[s.Name], r.Values[s.Name]) }
		if r.Values.Has(s.Name) && s.suitsShot() && s.Name != "title" && s.Name != "logo" && !slices.ContainsFunc(all, used) {
			whole.Notes = append(whole.Notes, fmt.Sprintf("no shot has a use for the common --%s", s.Name))
		}
	}
	return whole, nil
}

func (r *Request) shot(open Opener) (frames.Shot, error) {
	s, err := r.Subject(open)
	if err != nil {
		return frames.Shot{}, err
	}
	shot := frames.Shot{Panels: s.panels, Card: s.card, Options: s.decor.on(r.Options), Transition: r.transition}
	if s.panels == nil && s.card == nil && !r.titleAlone() {
		shot.Seed = s.Seed
	}
	return shot, nil
}

// titleAlone reports whether r is a shot with no cells.
func (r *Request) titleAlone() bool {
	return r.Values.Has(inFilm) && r.Values.Source() == "" && r.additions == nil
}
