package build

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/explore"
)

// Liveliest returns the board with dead edges, a little larger than a view, on which c is
// liveliest under a rule, and where on it the view's top left goes. It sets c.Length if the run
// settles. That is followed for 200 generations at most, and not at all if the board is
// too large to try two quickly.
func (c *Construction) Liveliest(ctx context.Context, view image.Rectangle, r rule.Rule) (rule.Board, image.Point, error) {
	const (
		generations = 200
		slack       = 2       // how much the sizes of board vary
		effort      = 1 << 14 // in words of board, over all tries
	)
	largest := view.Size().Add(image.Pt(slack, slack))
	tries := effort / ((largest.X/cells.Side + 1) * largest.Y)
	if tries < 2 {
		return rule.Board{Width: view.Dx(), Height: view.Dy()}, image.Point{}, nil
	}
	result, err := explore.Run(ctx, explore.Search{
		Pattern:  &pattern.Pattern{Cells: cells.FieldOf(c.Seed), Box: view, Rule: r},
		Smallest: view.Size(), Largest: largest, Centred: true,
		Want: explore.Lively, Top: 1, Generations: generations, MaxTries: tries,
	})
	if err != nil {
		return rule.Board{}, image.Point{}, err
	}
	best := result.Finds[0] // every run has some liveliness
	if best.SettlesAt >= 0 {
		c.Length = best.SettlesAt + 16 // and its colours
	}
	return best.Board, best.At, nil
}
