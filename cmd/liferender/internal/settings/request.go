package settings

import (
	"image"
	"slices"
	"strings"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/seeds"
)

// A Request is settings with their types.
type Request struct {
	// Values is what it was made from.
	Values Values

	source      string // the value of the one source, unless that is a soup or a text
	font        string
	encoding    string
	rulePath    []string
	image       seeds.ImageOptions
	card        frames.Card
	background  background
	logo, photo string
	// These are true if a row of a list has named the picture.
	ownLogo, ownPhoto bool
	pose              pose
	additions         []addition
	panels, shots     []string
	transition        frames.Transition
	strip             bool

	Lettering seeds.TextOptions
	SoupSize  image.Point
	Soup      seeds.SoupOptions
	World     seeds.World
	Options   frames.Options
	Search    Search

	Outputs []string
	Format  *frames.Format
	Part    Part

	Recipe, SaveRecipe, SaveSeed string
	Each                         string
	Generations                  int
	Port                         uint16
	JSON, NoOpen, Quiet          bool
}

// Request parses v. Its errors are usage errors, which name the setting.
func (v Values) Request() (*Request, error) {
	r := &Request{Values: v, Options: frames.Options{Camera: frames.CameraAuto}}
	for _, s := range r.table() {
		for _, value := range v[s.Name] {
			if err := s.set(value); err != nil {
				return nil, fault.Wrap(s.Name, err)
			}
		}
		if v.Has(s.Name) && !s.satisfied(v) {
			return nil, fault.Errorf(s.Name, "only goes with --%s", s.Needs[0])
		}
	}
	if given := v.sources(); len(given) > 1 {
		if given[0] == "seed" {
			return nil, fault.Errorf(given[1], "and the argument %q both give a seed; keep one, and put quotes around values with spaces", v.Get("seed"))
		}
		return nil, fault.Errorf(given[1], "and --%s both give a seed; keep one", given[0])
	}
	if r.IsCard() && v.Has("text") && (r.pose != pose{} || r.additions != nil) {
		return nil, fault.Errorf("", "--flip, --turn and --add are for a seed, and a card lays its text out itself")
	}
	if r.strip {
		if r.Options.Strip = frames.StripNumbered; v.Has("counter") && !r.Options.Counter {
			r.Options.Strip = frames.StripBare
		}
	}
	if colors := r.background.colors; len(colors) == 1 {
		r.Options.Palette = r.Options.Palette.WithBackground(colors[0])
	} else {
		for _, c := range colors {
			r.Options.Gradient = append(r.Options.Gradient, c)
		}
	}
	if !v.Has("soup") {
		r.card.RandomSeed = r.Soup.RandomSeed
	}
	if r.IsCard() && r.SaveSeed != "" && r.card.Style == 0 {
		// A recipe has no --save-seed, and must still make the same card.
		r.card.Style = frames.StyleWrite
		v.Set("style", r.card.Style.String())
	}
	return r, nil
}

func (v Values) sources() []string {
	// A card's picture goes with its text.
	both := v.isCard() && v.Has("text")
	return slices.DeleteFunc(slices.Clone(sources), func(name string) bool { return !v.Has(name) || both && name == "image" })
}

// Source returns the name of the setting that gives the seed, or "" if none does.
func (v Values) Source() string { return strings.Join(v.sources(), ",") }

// IsCard reports whether the seed is the message of a card.
func (r *Request) IsCard() bool { return r.Values.isCard() }

func (v Values) isCard() bool { return slices.ContainsFunc(forCard, v.Has) }

// Text returns the text that r asks for, if any.
func (r *Request) Text() string { return r.card.Text }

// HeadStarts returns the generations for which each added seed is run alone.
func (r *Request) HeadStarts() (generations []int64) {
	for _, a := range r.additions {
		generations = append(generations, a.after)
	}
	return generations
}
