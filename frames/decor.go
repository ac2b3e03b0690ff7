package frames

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/seeds"
)

// A Title is sharp words over the picture. Cells fade away behind it.
type Title struct {
	// Text is wrapped into even lines. What follows a line break is set smaller, below the heading.
	Text string
	At   Place
	// From and To are the times in the clip between which it shows, and fades in and out.
	// A To of 0 is the end.
	From, To time.Duration
}

// A Place is where a title goes.
type Place int

// The places. At a side, the cells move over to make room. The zero value is
// PlaceBottom, but PlaceMiddle in a shot that has nothing but its titles.
const (
	PlaceBottom = Place(option.Bottom + 1)
	PlaceTop    = Place(option.Top + 1)
	PlaceMiddle = Place(option.Middle + 1)
	PlaceLeft   = Place(option.Left + 1)
	PlaceRight  = Place(option.Right + 1)
)

var placeNames = words.List[Place]{"auto", PlaceBottom: "bottom", PlaceTop: "top", PlaceMiddle: "middle", PlaceLeft: "left", PlaceRight: "right"}

// String returns the place's name, such as "left".
func (p Place) String() string { return placeNames.String(p) }

func (o Options) decor() option.Decor {
	d := option.Decor{Background: o.Background, Logo: o.Logo, Font: fontOf(o.Font)}
	for _, c := range o.Gradient {
		d.Gradient = append(d.Gradient, toColor(c))
	}
	usual := PlaceBottom
	if o.shot != nil && o.shot.bare {
		usual = PlaceMiddle
	}
	for _, t := range o.Titles {
		d.Titles = append(d.Titles, option.Title{Text: t.Text, At: option.Place(cmp.Or(t.At, usual) - 1), From: t.From, To: t.To})
	}
	if o.shot != nil {
		d.Corner = o.shot.Corner
		d.Titles = slices.DeleteFunc(append(d.Titles, o.shot.Titles...), func(t option.Title) bool { return t.From >= cmp.Or(o.shot.length, maxDuration) })
	}
	d.Ink = toColor(o.Ink)
	return d
}

func toColor(c color.Color) color.NRGBA {
	if c == nil {
		return color.NRGBA{}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

func fontOf(f *seeds.Font) *font.Font {
	if f == nil {
		return nil
	}
	return font.Handle(*f).Font()
}

func checkPicture(option string, m image.Image) error {
	return fault.If(m != nil && m.Bounds().Empty(), option, "has no pixels")
}

func (o Options) checkDecor() error {
	const mostTitles, longest, mostColors = 100, 300, 16
	if len(o.Titles) > mostTitles {
		return fault.Errorf("title", "may be given %d times", mostTitles)
	}
	for _, t := range o.Titles {
		end := func(t Title) time.Duration { return cmp.Or(t.To, maxDuration) }
		switch n := utf8.RuneCountInString(strings.TrimSpace(t.Text)); {
		case n == 0 || n > longest:
			return fault.Errorf("title", "needs a text of 1 to %d characters", longest)
		case t.At < 0 || int(t.At) >= len(placeNames):
			return fault.Errorf("title", "%q has no known place", t.Text)
		case t.From < 0 || end(t) <= t.From || t.To > maxDuration:
			return fault.Errorf("title", "%q must last from one time to a later one, up to %v", t.Text, maxDuration)
		}
	}
	seeThrough := func(c color.Color) bool { return toColor(c).A != 0xff }
	return cmp.Or(o.checkTitles(),
		fault.If(len(o.Gradient) == 1 || len(o.Gradient) > mostColors || slices.ContainsFunc(o.Gradient, seeThrough), "background", fmt.Sprintf("needs 2 to %d opaque colours for a gradient", mostColors)),
		fault.If(len(o.Gradient) > 0 && o.Background != nil, "background", "is a gradient or a picture, not both"),
		fault.If(o.Ink != nil && seeThrough(o.Ink), "ink", "must be opaque"),
		checkPicture("background", o.Background), checkPicture("logo", o.Logo),
	)
}

// checkTitles refuses two in one place at one time.
func (o Options) checkTitles() error {
	all := o.decor().Titles
	for i, t := range all {
		if slices.ContainsFunc(all[:i], func(u option.Title) bool {
			return u.At == t.At && u.From < cmp.Or(t.To, maxDuration) && t.From < cmp.Or(u.To, maxDuration)
		}) {
			return fault.Errorf("title", "%q would lie on another at %v; give it another place or time", t.Text, Place(t.At+1))
		}
	}
	return nil
}
