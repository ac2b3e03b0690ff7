package frames

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/seeds"
)

// A Card is a greeting that has yet to be laid out. It needs a Text, an Image or
// a Seed; a Text may go with either of the others.
type Card struct {
	// Text is the message, in lines that suit the canvas. Line breaks are kept.
	Text string
	// Then has up to 20 further messages, for StyleWrite. Gliders erase each and
	// write the next, and after the last, the first again.
	Then []string
	// From is a small signature, below the last message.
	From string
	// Lettering is for the messages; its Font is for the signature too.
	Lettering seeds.TextOptions

	// Image is a picture that goes with the first message, such as a logo. It is
	// cropped to its subject, and keeps its colours.
	Image        image.Image
	ImageOptions seeds.ImageOptions
	// Seed takes the place of an Image: each live cell is a dot.
	Seed *seeds.Seed

	Style    Style
	Light    Light
	Occasion Occasion
	// World is a rule or a board, for StyleDissolve and StyleGather. On a board with
	// both sides given, the message is not laid out, but set as seeds.Text does.
	World seeds.World
}

const maxThen = 20

// Plan lays the card out and directs it. Its first frame shows the whole of the
// first message, which stays long enough to be read, and it loops without a jolt.
// Clip.Seed returns the pattern that does it.
//
// A card sets its own start and direction.
func (c Card) Plan(ctx context.Context, o Options) (*Clip, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	o.Loop = false // every card loops
	return o.plan(ctx, func(settled direct.Options) (*direct.Director, error) {
		content, err := c.forDirector()
		if err != nil {
			return nil, err
		}
		return direct.NewCard(ctx, content, settled)
	})
}

func (c Card) check() error {
	if c.Text == "" && c.Image == nil && c.Seed == nil {
		return fault.Input.Errorf("", "the card has no text and no picture")
	}
	return cmp.Or(
		fault.Range("style", c.Style, StyleWrite, StyleBanner),
		fault.Range("light", c.Light, LightTube, LightNone),
		fault.If(c.Occasion != 0 && c.Occasion.design() == nil, "occasion", "is unknown"),
		fault.If(c.Image != nil && c.Seed != nil, "image", "and a seed both give the card's picture; keep one"),
		fault.If(len(c.Then) > 0 && c.Text == "", "then", "follows a text, and the card has none"),
		fault.If(len(c.Then) > maxThen, "then", fmt.Sprintf("may be given %d times", maxThen)),
		c.lettering().Check(),
	)
}

func (c Card) lettering() font.Options {
	o := font.Options{Size: c.Lettering.Size, Align: font.Align(c.Lettering.Align), Width: c.Lettering.Width}
	if c.Lettering.Font != nil {
		o.Font = font.Handle(*c.Lettering.Font).Font()
	}
	return o
}

func (c Card) forDirector() (d direct.Card, err error) {
	d = direct.Card{
		From: c.From, Style: direct.Style(c.Style), Light: card.Light(c.Light), Occasion: c.Occasion.design(),
		Lettering: c.lettering(),
	}
	if c.Text != "" {
		d.Texts = append([]string{c.Text}, c.Then...)
	}
	picture, err := c.picture()
	if err != nil {
		return d, err
	}
	world, err := picture.In(c.World)
	if err != nil {
		return d, err
	}
	if d.Rule, d.Board = patternOf(world).Rule.Bare(), patternOf(world).Board; d.Board.Finite() && len(c.Then) == 0 {
		if world, err = c.onBoard(picture); err != nil {
			return d, err
		}
		d.Texts, d.From, picture = nil, "", world
	}
	if picture != nil {
		d.Picture = patternOf(picture)
	}
	return d, nil
}

// picture returns the card's image or seed, or nil.
func (c Card) picture() (*seeds.Seed, error) {
	if c.Image == nil {
		return c.Seed, nil
	}
	// Beside a text it is smaller, so that the gliders have no more to do.
	const mostDots = 800
	c.ImageOptions.Compact = true
	s, err := seeds.Image(c.Image, c.ImageOptions)
	if err != nil && !fault.IsUsage(err) {
		return nil, fmt.Errorf("the card's image: %w", err)
	}
	if err != nil || c.Text == "" || c.ImageOptions.Width > 0 {
		return s, err
	}
	if dots := patternOf(s).Colors.Cells(); dots.Len() > mostDots {
		c.ImageOptions.Width = max(int(float64(dots.Bounds().Dx())*math.Sqrt(mostDots/float64(dots.Len()))), 1)
		return seeds.Image(c.Image, c.ImageOptions)
	}
	return s, nil
}

// onBoard returns the message on the card's board, where every cell counts.
func (c Card) onBoard(message *seeds.Seed) (_ *seeds.Seed, err error) {
	if err := cmp.Or(
		fault.If(message != nil && c.Text != "", "board", "cannot go with both a text and a picture; leave it to be chosen"),
		fault.If(c.Occasion != 0, "board", "leaves no room for the ornaments of --occasion; leave it to be chosen"),
	); err != nil {
		return nil, err
	}
	if message == nil {
		c.Lettering.Compact = true
		if message, err = seeds.Text(c.Text, c.Lettering); err != nil {
			return nil, fault.Wrap("text", err)
		}
	}
	if c.From != "" {
		if message, err = message.Signed(c.From); err != nil {
			return nil, fault.Wrap("from", err)
		}
	}
	return message.In(c.World)
}

// PlanCard directs a [Card] whose message is the live cells of a seed, as they
// are. Only StyleDissolve and StyleGather heed a rule or a board that it has.
func PlanCard(ctx context.Context, message *seeds.Seed, style Style, o Options) (*Clip, error) {
	if message == nil {
		return nil, errNoSeed
	}
	return Card{Seed: message, Style: style}.Plan(ctx, o)
}
