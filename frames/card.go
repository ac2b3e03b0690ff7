package frames

import (
	"cmp"
	"context"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/direct"
	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/seeds"
)

// A Card is a greeting that has yet to be laid out.
type Card struct {
	// Text is the message, set as Lettering says, in lines that suit the canvas.
	Text      string
	Lettering seeds.TextOptions
	// Picture is the message of a card that has no Text.
	Picture *seeds.Seed
	// From adds a signature.
	From  string
	Style Style
	// World is for StyleDissolve and StyleGather.
	World seeds.World
}

// Plan lays the card out, and directs it as PlanCard does.
func (c Card) Plan(ctx context.Context, o Options) (*Clip, error) {
	message := c.Picture
	var err error
	if message == nil {
		if c.Lettering.Compact = true; c.Lettering.Width == 0 {
			c.Text = card.Stacked(c.Text, cmp.Or(o.Size, o.Target.limits().Canvas))
		}
		if message, err = seeds.Text(c.Text, c.Lettering); fault.IsUsage(err) {
			return nil, err
		} else if err != nil {
			return nil, fault.Wrap("text", err)
		}
	}
	if c.From != "" {
		if message, err = message.Signed(c.From); err != nil {
			return nil, fault.Wrap("from", err)
		}
	}
	if message, err = message.In(c.World); err != nil {
		return nil, err
	}
	return PlanCard(ctx, message, c.Style, o)
}

// PlanCard directs a greeting card whose message is the live cells of a seed,
// usually from seeds.Text. Its first frame shows the whole message, which stays
// long enough to be read, and it loops without a jolt. Clip.Seed returns the
// pattern that does it.
//
// A card sets its own start and direction. Only StyleDissolve and StyleGather
// heed a rule or a board that the message has.
func PlanCard(ctx context.Context, message *seeds.Seed, style Style, o Options) (*Clip, error) {
	if message == nil {
		return nil, errNoSeed
	}
	if err := fault.Range("style", style, StyleWrite, StyleBanner); err != nil {
		return nil, err
	}
	o.Loop = false // every card loops
	return o.plan(ctx, func(settled direct.Options) (*direct.Director, error) {
		return direct.NewCard(ctx, patternOf(message), direct.Style(style), settled)
	})
}
