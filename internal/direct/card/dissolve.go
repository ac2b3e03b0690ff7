package card

import (
	"context"
	"image"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/explore"
)

// Dissolve returns the liveliest run of the dots themselves, as cells, in the
// centre of a landscape board with dead edges and a modest margin. At is where
// the top left of their bounds goes. The run is followed for 400 generations at
// most, and not at all if the board is too large to try two quickly.
func Dissolve(ctx context.Context, dots *cells.Set) (explore.Find, error) {
	const (
		generations = 400
		slack       = 8       // how much the sizes of board vary
		effort      = 1 << 16 // in words of board, over all tries
	)
	if dots.Len() == 0 {
		return explore.Find{}, blank()
	}
	bounds := dots.Bounds()
	margin := dissolveMargin(bounds.Size())
	box := image.Rectangle{bounds.Min.Sub(margin), bounds.Max.Add(margin)}
	largest := box.Size().Add(image.Pt(slack, slack))
	tries := effort / ((largest.X/cells.Side + 1) * largest.Y)
	if tries < 2 {
		board := rule.Board{Width: box.Dx(), Height: box.Dy()}
		return explore.Find{Candidate: explore.Candidate{Board: board, At: margin}, SettlesAt: -1, SymmetricFrom: -1}, nil
	}
	result, err := explore.Run(ctx, explore.Search{
		Pattern:     &pattern.Pattern{Cells: cells.FieldOf(dots), Box: box},
		Smallest:    box.Size(),
		Largest:     largest,
		Centred:     true,
		Want:        explore.Lively,
		Top:         1,
		Generations: generations,
		MaxTries:    tries,
	})
	if err != nil {
		return explore.Find{}, err
	}
	best := result.Finds[0] // every run has some liveliness
	best.At = best.At.Add(margin)
	return best, nil
}

// dissolveMargin returns the least space to leave each side of a message. It
// keeps the board between 4:3 and 3:1.
func dissolveMargin(message image.Point) image.Point {
	const least = 3
	margin := image.Pt(max(message.X/12, least), max(message.Y/12, least))
	board := message.Add(margin.Mul(2))
	margin.X += max(board.Y*4/3-board.X, 0) / 2
	margin.Y += max(board.X/3-board.Y, 0) / 2
	return margin
}
