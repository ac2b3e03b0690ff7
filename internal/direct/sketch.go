package direct

import (
	"context"

	"github.com/liferender/liferender/internal/direct/card"
	"github.com/liferender/liferender/internal/rule"
)

type sketchKey struct{}

// Sketching returns a context in which a card has no gliders, and so is quick to
// plan as a still. Only the studio wants that, so it is no option of the library.
func Sketching(ctx context.Context) context.Context {
	return context.WithValue(ctx, sketchKey{}, true)
}

func sketching(ctx context.Context) bool { return ctx.Value(sketchKey{}) != nil }

// newSketch stands the blocks of a card that is written or burnt, and spares the
// search for its gliders. That is a fire which nothing lights.
func newSketch(ctx context.Context, g *greeting) (story, error) {
	grain := card.Grain{Pitch: card.IgnitePitch, Size: 2}
	if g.Style == StyleWrite {
		grain.Pitch, grain.Twinkles = card.WritePitch, true
	}
	g.lay(grain, 1)
	built, err := card.Standing(g.page)
	if err != nil {
		return nil, err
	}
	return fire{g}, g.adopt(ctx, built, rule.Board{})
}
