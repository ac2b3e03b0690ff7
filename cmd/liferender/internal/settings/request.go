package settings

import (
	"context"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/seeds"
)

// A Request is settings with their types.
type Request struct {
	// Values is what it was made from.
	Values Values

	source     string // the value of the one source, unless that is a soup
	font, from string
	text       seeds.TextOptions
	image      seeds.ImageOptions
	style      frames.Style
	background *color.NRGBA

	SoupSize image.Point
	Soup     seeds.SoupOptions
	World    seeds.World
	Options  frames.Options
	Search   Search

	Outputs []string
	Format  *frames.Format
	Part    Part

	Recipe, SaveRecipe, SaveSeed string
	Generations                  int
	Port                         uint16
	JSON, NoOpen, Quiet          bool
}

// Request parses v. Its errors are usage errors, which name the setting.
func (v Values) Request() (*Request, error) {
	r := &Request{Values: v}
	for _, s := range All() {
		for _, value := range v[s.Name] {
			if err := s.set(r, value); err != nil {
				return nil, usage.Wrap(s.Name, err)
			}
		}
		if v.Has(s.Name) && !s.satisfied(v) {
			return nil, usage.Errorf(s.Name, "only goes with --%s", s.needs[0])
		}
	}
	if given := v.sources(); len(given) > 1 {
		if given[0] == "seed" {
			return nil, usage.Errorf(given[1], "and the argument %q both give a seed; keep one, and put quotes around values with spaces", v.Get("seed"))
		}
		return nil, usage.Errorf(given[1], "and --%s both give a seed; keep one", given[0])
	}
	if v.Has("text") && r.IsCard() && r.upright() && r.text.Width == 0 {
		r.source = stacked(r.source)
	}
	if r.background != nil {
		r.Options.Palette = r.Options.Palette.WithBackground(*r.background)
	}
	return r, nil
}

// upright reports whether the canvas is fixed, and no wider than it is high.
func (r *Request) upright() bool {
	if size := r.Options.Size; size.X > 0 {
		return size.X <= size.Y
	}
	return slices.Contains([]frames.Target{frames.TargetStory, frames.TargetDiscordEmoji, frames.TargetSlackEmoji}, r.Options.Target)
}

// stacked gives each word of a short line a line of its own.
func stacked(text string) string {
	if words := strings.Fields(text); len(words) <= 5 && !strings.Contains(text, "\n") {
		return strings.Join(words, "\n")
	}
	return text
}

func (v Values) sources() []string {
	return slices.DeleteFunc(slices.Clone(sources), func(name string) bool { return !v.Has(name) })
}

// Source returns the name of the setting that gives the seed, or "" if none does.
func (v Values) Source() string { return strings.Join(v.sources(), ",") }

// IsCard reports whether the seed is the message of a card.
func (r *Request) IsCard() bool { return r.Values.Has("style") }

// Plan directs the clip that r asks for, to be encoded in the given formats.
func (r *Request) Plan(ctx context.Context, seed *seeds.Seed, formats ...frames.Format) (*frames.Clip, error) {
	o := r.Options
	o.Formats = formats
	if r.IsCard() {
		return frames.PlanCard(ctx, seed, r.style, o)
	}
	return frames.Plan(ctx, seed, o)
}
