package seeds

import (
	"cmp"
	"image"
	"strings"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// A World says how and where a seed lives. The zero value changes nothing.
type World struct {
	// Rule is a rule or its name, such as "B36/S23" or "HighLife". It may end
	// in one of Golly's bounded grids, such as ":K40*,30".
	Rule string
	// RuleFiles says where a rule that is not built in may be.
	RuleFiles *RuleFiles
	// Board is the size of a bounded board, whose top left cell is 0,0 and
	// whose edges are dead. A side may be up to 2,000,000,000 cells.
	Board image.Point
	// Wrap joins the opposite edges of the board.
	Wrap bool
	// At is where the seed's top left goes. By default the seed is centred on
	// a new board, and otherwise stays where it is.
	At *image.Point
}

const boardSide = 2_000_000_000

// In returns s in another world.
func (s *Seed) In(w World) (*Seed, error) {
	p := *s.pattern()
	before := p.Board
	if err := w.apply(&p); err != nil {
		return nil, err
	}
	if w.At != nil || p.Board.Rect() != before.Rect() {
		if err := w.place(&p); err != nil {
			return nil, err
		}
	}
	return wrap(&p), nil
}

// apply sets the rule and the board of p.
func (w World) apply(p *pattern.Pattern) error {
	if w.Rule != "" {
		r, board, err := w.parse(p.Rule)
		if err != nil {
			return fault.Wrap("rule", err)
		}
		if board != (rule.Board{}) {
			if w.Board != (image.Point{}) || w.Wrap {
				return fault.Errorf("rule", "ends in a board of its own; leave out that, or --board and --wrap")
			}
			p.Board = board
		}
		if err := p.SetRule(r); err != nil {
			return fault.Errorf("rule", "%v", err)
		}
	}
	if w.Board != (image.Point{}) {
		if err := cmp.Or(fault.Range("board", w.Board.X, 1, boardSide), fault.Range("board", w.Board.Y, 1, boardSide)); err != nil {
			return err
		}
		p.Board = rule.Board{Width: w.Board.X, Height: w.Board.Y}
	}
	if w.Wrap && p.Board.Edge != rule.Torus {
		if !p.Board.Finite() {
			return fault.Errorf("wrap", "needs a board to wrap; add --board WxH")
		}
		p.Board = rule.Board{Edge: rule.Torus, Width: p.Board.Width, Height: p.Board.Height}
	}
	if p.Board == (rule.Board{}) {
		return nil // it may yet be given a board
	}
	return fault.Wrap("rule", p.Rule.Suits(p.Board))
}

// parse reads w.Rule. The name of the table that a seed has already means that table.
func (w World) parse(current rule.Rule) (rule.Rule, rule.Board, error) {
	if name, suffix, _ := strings.Cut(w.Rule, ":"); current.Table() != nil && name == current.String() {
		board, err := current.ParseBoard(suffix)
		return current, board, err
	}
	return w.RuleFiles.finder().Given(w.Rule)
}

// place moves the cells of p to w.At, or to the middle of its board.
func (w World) place(p *pattern.Pattern) error {
	board, box := p.Board.Rect(), p.Box
	if box.Dx() > board.Dx() || box.Dy() > board.Dy() {
		box = p.Bounds() // only a blank border may be too large
	}
	if box.Dx() > board.Dx() || box.Dy() > board.Dy() {
		return fault.Errorf("board", "is too small: the seed is %dx%d", box.Dx(), box.Dy())
	}
	at := box.Min
	if p.Board.Width > 0 {
		at.X = (p.Board.Width - box.Dx()) / 2
	}
	if p.Board.Height > 0 {
		at.Y = (p.Board.Height - box.Dy()) / 2
	}
	if w.At != nil {
		const far = cells.MaxCoordinate / 2
		at = *w.At
		if err := cmp.Or(fault.Range("at", at.X, -far, far), fault.Range("at", at.Y, -far, far)); err != nil {
			return err
		}
	}
	p.Box = box
	p.Move(at.Sub(box.Min))
	if p.Board != (rule.Board{}) {
		flat, err := p.Flat(engine.DefaultMemory) // only tiles run on a board
		if err != nil {
			return err
		}
		*p = *flat
	}
	if !p.Bounds().In(board) {
		if p.Board.Edge != rule.Torus || !p.Board.Finite() || p.Board.Shift != (image.Point{}) || !at.In(board) {
			return fault.Errorf("at", "%d,%d puts part of the %dx%d seed off the board", at.X, at.Y, box.Dx(), box.Dy())
		}
		p.Cells, p.Colors = wrapped(p, board)
		p.Box = board
	}
	p.Box = p.Box.Intersect(board)
	return nil
}

// wrapped brings back the cells that hang over the right and bottom of a torus.
func wrapped(p *pattern.Pattern, board image.Rectangle) (whole *cells.Field, colors cells.Colors) {
	whole = new(cells.Field)
	for _, d := range []image.Point{{}, {X: board.Dx()}, {Y: board.Dy()}, board.Size()} {
		colors = append(colors, p.Colors.Moved(d.Mul(-1))...)
		part := p.Cells.Cropped(board.Add(d))
		whole.Live.AddSet(&part.Live, d.Mul(-1))
		for k := range part.Dying {
			whole.Dying[k].AddSet(&part.Dying[k], d.Mul(-1))
		}
	}
	return whole, colors
}
