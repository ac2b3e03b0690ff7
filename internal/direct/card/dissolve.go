package card

import (
	"context"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/explore"
)

// InPlace returns a page whose message is the picture, just where it is.
func InPlace(c Content, light Light) *Page {
	p := c.Inks.picture(c.Picture, c.Colors)
	p.Pitch, p.At = 1, c.Picture.Bounds().Min
	return &Page{Messages: []Message{{p}}, Bounds: p.bounds(), Light: light}
}

// Evolving returns the dots of a page as cells. Their lamps stay lit until PutOut.
func Evolving(page *Page) *Card {
	c := newCard()
	c.watched = c.addStanding(page, page.Messages[0], "O")
	return c
}

// Dissolve puts a page in the middle of the board on which it is liveliest under
// a rule: one with dead edges, a little larger than its view. Of a board that is
// bounded one way, it keeps that. The run is followed for 200 generations at most,
// and not at all if the board is too large to try two quickly.
func Dissolve(ctx context.Context, page *Page, r rule.Rule, board rule.Board) (*Card, rule.Board, error) {
	const (
		generations = 200
		slack       = 2       // how much the sizes of board vary
		effort      = 1 << 16 // in words of board, over all tries
	)
	if board.Width > 0 || board.Height > 0 {
		if err := page.fitBand(board); err != nil {
			return nil, board, err
		}
		return Evolving(page), board, nil
	}
	box := page.View
	board = rule.Board{Width: box.Dx(), Height: box.Dy()}
	largest, at, length := box.Size().Add(image.Pt(slack, slack)), image.Point{}, 0
	if tries := effort / ((largest.X/cells.Side + 1) * largest.Y); tries >= 2 {
		result, err := explore.Run(ctx, explore.Search{
			Pattern:  &pattern.Pattern{Cells: cells.FieldOf(Evolving(page).Seed), Box: box, Rule: r},
			Smallest: box.Size(), Largest: largest, Centred: true,
			Want: explore.Lively, Top: 1, Generations: generations, MaxTries: tries,
		})
		if err != nil {
			return nil, board, err
		}
		best := result.Finds[0] // every run has some liveliness
		if board, at = best.Board, best.At; best.SettlesAt >= 0 {
			length = best.SettlesAt + 16 // and its colours
		}
	}
	page.move(at.Sub(box.Min))
	page.View = board.Rect()
	c := Evolving(page)
	c.Length = length
	return c, board, nil
}

// fitBand puts the page in the middle of a board that is bounded one way.
func (p *Page) fitBand(board rule.Board) error {
	band := p.View
	if board.Width > 0 {
		band.Min.X, band.Max.X = 0, board.Width
	} else {
		band.Min.Y, band.Max.Y = 0, board.Height
	}
	if size := p.Bounds.Size(); size.X > band.Dx() || size.Y > band.Dy() {
		return fault.Errorf("board", "is too small: the seed is %dx%d", size.X, size.Y)
	}
	p.move(centred(p.Bounds, band))
	p.View = band
	return nil
}

// PutOut runs a copy of w, which holds c's seed, and ends the lamp of each dot
// when its cell first dies.
func (c *Card) PutOut(ctx context.Context, w engine.World) error {
	const longest = 2000 // generations
	w = w.Clone()
	lit := make([]int, len(c.watched))
	for i := range lit {
		lit[i] = i
	}
	for g := int64(1); g <= longest && len(lit) > 0; g++ {
		if err := w.Advance(ctx, 1); err != nil {
			return err
		}
		live := &w.Field().Live
		lit = slices.DeleteFunc(lit, func(i int) bool {
			if !live.Has(c.watched[i].at) {
				c.Lamps[i].Off = g
			}
			return c.Lamps[i].Off == g
		})
	}
	return nil
}
