package card

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/script"
	"github.com/liferender/liferender/internal/source/picture"
)

// A Style names a row of styles. 0 leaves it to be chosen.
type Style int

// The styles.
const (
	Write Style = iota + 1
	Ignite
	Dissolve
	Gather
	Banner
	Fireworks
	Wreath
	Snow
	Inlay
	Photo
)

type style struct {
	name string
	plan func(context.Context, *sheet) (writer, error)
	// design is its look without an occasion, if it lives around the words.
	design *design
}

// lives reports whether Life plays beside the greeting, rather than being what that stands on.
func (s *style) lives() bool { return s.design != nil }

var styles = [...]style{
	0:         {name: "auto"},
	Write:     {"write", planWrite, nil},
	Ignite:    {"ignite", planIgnite, nil},
	Dissolve:  {"dissolve", planDissolve, nil},
	Gather:    {"gather", planDissolve, nil},
	Banner:    {"banner", planBanner, nil},
	Fireworks: {"fireworks", planFireworks, &midnight},
	Wreath:    {"wreath", planWreath, &laurel},
	Snow:      {"snow", planSnow, &winter},
	Inlay:     {"inlay", planInlay, &neon},
	Photo:     {"photo", planPhoto, &album},
}

// StyleNames has that of each Style.
func StyleNames() (names []string) {
	for _, s := range styles {
		names = append(names, s.name)
	}
	return names
}

// A Light is what a block lights. 0 leaves it to be chosen.
type Light int

// The lights.
const (
	TypeLight Light = iota + 1
	Tube
	Bulb
	NoLight
)

// inDots reports whether the greeting is made of dots, rather than sharp.
func (d *director) inDots() bool { return d.Light > TypeLight }

// forDots returns the options that only a greeting of dots can honour.
func (d *director) forDots() string {
	image := d.ImageOptions
	image.Compact = false
	return option.Names(
		option.Given{Name: "font-size", Set: d.Lettering.Size > 0}, option.Given{Name: "text-width", Set: d.Lettering.Width > 0},
		option.Given{Name: "image-width", Set: image != picture.Options{}}, option.Given{Name: "seed", Set: d.Seed != nil},
		option.Given{Name: "board", Set: d.Board != rule.Board{}}, option.Given{Name: "view", Set: d.o.HasView()},
	)
}

// forOneWorld returns the options that only a greeting which stands on cells can honour.
func (d *director) forOneWorld() string {
	o := &d.o
	if o.Makes(format.Pattern) || slices.Contains(o.Formats, format.Text) {
		return "an output of cells"
	}
	return cmp.Or(d.forDots(), option.Names(
		option.Given{Name: "then", Set: len(d.Then) > 0}, option.Given{Name: "light", Set: d.Light != 0},
		option.Given{Name: "camera", Set: o.Camera == option.CameraReveal}, option.Given{Name: "step", Set: o.Step > 1},
		option.Given{Name: "rule", Set: d.Rule != rule.Life}, option.Given{Name: "color-by", Set: o.ColorBy == option.ByLineage},
		option.Given{Name: "counter", Set: o.Counter}, option.Given{Name: "graph", Set: o.Graph}, option.Given{Name: "grid", Set: option.Or(o.Grid, false)},
	))
}

// chooseStyle settles that and the light, and refuses what they cannot honour.
func (d *director) chooseStyle() error {
	o, needsWorld := &d.o, d.forOneWorld()
	switch {
	case d.Style != 0:
	case needsWorld == "" && d.Photo != nil && d.Image == nil:
		d.Style = Photo
	case needsWorld == "" && d.Occasion != 0 && d.Image == nil && !d.Lettering.Font.IsBitmap():
		d.Style = occasions[d.Occasion].style
	default:
		d.Style = Write
	}
	if d.style = &styles[d.Style]; d.Light == 0 && !d.style.lives() {
		if d.Light = TypeLight; d.Lettering.Font.IsBitmap() || d.forDots() != "" {
			d.Light = Tube
		}
	}
	free := d.Style == Dissolve || d.Style == Gather
	d.notes.AddIf(free && d.Rule.IsHexagonal() && o.Shape == 0, "a card draws hexagons as squares, so that its letters stand upright")
	d.notes.AddIf(d.RandomSeed != 0 && (d.Style == Write || d.Style == Banner || d.inDots() && free), "nothing is left to chance in this %s card, so it has no use for --random-seed", d.style.name)
	return cmp.Or(
		fault.If(d.Text == "" && d.Image == nil && d.Seed == nil && d.Style != Photo, "text", "is missing: the card has no greeting"),
		fault.If(d.style.lives() && needsWorld != "", "style", fmt.Sprintf("%s cannot go with %s; use write, where the greeting stands on the cells of one world", d.style.name, needsWorld)),
		fault.If(d.Light == TypeLight && d.forDots() != "", "light", fmt.Sprintf("type cannot go with %s, which is for a greeting of dots; use tube", d.forDots())),
		fault.If(d.Style == Photo && d.Photo == nil, "style", "photo needs a photograph; give --photo"),
		fault.If(d.Photo != nil && d.Image != nil, "photo", "and --image both want the card's place for a picture; make one of them --logo"),
		fault.If(slices.ContainsFunc(o.Decor.Titles, func(t option.Title) bool { return t.At == option.Middle }), "title", "at middle would cover the greeting; choose another place"),
		fault.If(o.ColorBy > option.ByLineage, "color-by", "must be age or lineage on a card"),
		fault.If(o.Shape == script.Hexagon && d.Style != Snow, "shape", "hex would slant the letters of a card; run the words with --text instead"),
		fault.If(d.Style == Snow && (o.Shape == script.Square || o.Shape == script.Round), "shape", "of snow is hex or dot, as its cells have six neighbours"),
		fault.If(!o.FitsAction() && (o.Camera != option.CameraReveal || d.Style != Write), "camera", "cannot go with a card, which keeps its message in view; but reveal goes with --style write"),
		fault.If(d.Rule.Family() != rule.Plain, "rule", "of a card cannot be a table or Larger than Life; run the words under it with --text instead"),
		fault.If(!free && d.Rule != rule.Life, "rule", "can only go with --style dissolve or gather; the others need B3/S23"),
		fault.If(!free && d.Board != rule.Board{}, "board", "can only go with --style dissolve or gather; the others need the plane"),
		fault.If(len(d.Then) > 0 && d.Style != Write, "then", "can only go with --style write, whose gliders erase one message and write the next"),
	)
}
