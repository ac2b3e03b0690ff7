package engine

import (
	"image"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/cells/quad"
	"github.com/liferender/liferender/internal/engine/hash"
	"github.com/liferender/liferender/internal/engine/memory"
	"github.com/liferender/liferender/internal/engine/tiles"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// A family is what a world and all its copies share.
type family struct {
	rule   rule.Rule
	board  rule.Board
	limits Limits
	budget *memory.Budget
}

// A world runs on one engine at a time: just one of tiles and hash is not nil, and that is its reader.
type world struct {
	*family
	reader
	tiles  stepper
	hash   *hash.World
	choice Choice
	// banked is the work of earlier engines, and of changing over.
	banked int64
	// rescued is the generation at which an engine last ran out of memory.
	rescued int64
	// busyness is the work for each tile that is awake, under a table, when it last left them.
	busyness float64
	term     term
	journey  journey
}

func (f *family) open(p *pattern.Pattern) (World, error) {
	if err := f.rule.Suits(f.board); err != nil {
		return nil, fault.Wrap("rule", err)
	}
	w := &world{family: f, choice: f.limits.Engine, rescued: -1, busyness: 8}
	if !CanLeap(f.rule, f.board) {
		w.choice = OnTiles
	}
	var err error
	if p.Tree == nil {
		err = w.startTiles(p.Cells, p.Generation)
	} else if t, tooLarge := p.Tree.Aligned(f.budget.Limit() / 2); tooLarge != nil {
		err = f.budget.Exceeded(p.Generation)
	} else {
		err = w.startHash(t, p.Generation)
	}
	switch {
	case err != nil:
	case w.choice == OnHash && w.hash == nil:
		err = w.toHash()
	case w.choice == OnTiles && w.tiles == nil:
		err = w.toTiles()
	}
	if err != nil {
		return nil, err
	}
	w.beginTerm(0)
	return w, nil
}

func (f *family) config(generation int64) tiles.Config {
	return tiles.Config{Rule: f.rule, Board: f.board, Generation: generation, Workers: f.limits.Workers, Budget: f.budget}
}

// startTiles gives w a new engine, or leaves it as it is and says why it cannot.
func (w *world) startTiles(start *cells.Field, generation int64) error {
	s, err := newStepper(start, w.config(generation))
	if err == nil {
		w.reader, w.tiles, w.hash = s, s, nil
	}
	return err
}

// startHash is startTiles for HashLife.
func (w *world) startHash(start quad.Tree, generation int64) error {
	h, err := hash.New(start, w.config(generation))
	if err == nil {
		w.reader, w.tiles, w.hash = h, nil, h
	}
	return err
}

// startPart is startTiles for the tiles of h that overlap r.
func (w *world) startPart(h *hash.World, r image.Rectangle) error {
	start, fits := h.Tree().Field(r, int(tiles.Room(w.budget)/tileBytes(w.rule)))
	if !fits {
		return w.budget.Exceeded(h.Generation())
	}
	return w.startTiles(start, h.Generation())
}

// toHash changes over, or leaves w as it is and says why it cannot.
func (w *world) toHash() error {
	old, work := w.tiles, w.Work()
	if err := w.startHash(AsTree(w, w.rule), w.Generation()); err != nil {
		return err
	}
	if s, ok := old.(onStates); ok {
		w.busyness = max(float64(s.Rate())/float64(max(s.Awake(), 1)), 2)
	}
	w.banked = work + changeWork*int64(old.Len())
	return nil
}

// toTiles is toHash the other way.
func (w *world) toTiles() error {
	work := w.Work()
	if err := w.startPart(w.hash, w.board.Rect()); err != nil {
		return err
	}
	w.banked = work + changeWork*int64(w.tiles.Len())
	return nil
}

func (w *world) Clone() World {
	c := &world{family: w.family, choice: w.choice, banked: w.banked, rescued: w.rescued, busyness: w.busyness, term: w.term}
	if w.hash != nil {
		c.hash = w.hash.Clone()
		c.reader = c.hash
		c.beginTerm(w.term.stake) // it has forgotten its results, and needs time again
	} else {
		c.tiles = w.tiles.clone()
		c.reader = c.tiles
	}
	return c
}

func (w *world) Work() int64 { return w.banked + w.reader.Work() }

// Part returns a world that has the cells of w in r, and may lack any others. So
// after n generations it is still right, except within n cells of the sides.
func Part(w World, r image.Rectangle) (World, error) {
	whole, ours := w.(*world)
	if !ours || whole.hash == nil {
		return w.Clone(), nil
	}
	part := &world{family: whole.family, choice: OnTiles}
	if err := part.startPart(whole.hash, r); err != nil {
		return nil, err
	}
	part.beginTerm(0)
	return part, nil
}

// Leaping returns a copy of w that stays on HashLife, as do its clones. It
// reports false if w is bound to tiles, or there is no room.
func Leaping(w World) (World, bool) {
	from, ours := w.(*world)
	if !ours || from.choice == OnTiles {
		return nil, false
	}
	c := *from
	if c.hash != nil {
		c.hash = c.hash.Clone()
		c.reader = c.hash
	} else if c.toHash() != nil {
		return nil, false
	}
	c.choice, c.journey = OnHash, journey{}
	c.beginTerm(0)
	return &c, true
}

// Beside is New for a world with the limits of w, and in its budget.
func Beside(w World, p *pattern.Pattern) (World, error) {
	if w, ours := w.(*world); ours {
		return (&family{p.Rule, p.Board, w.limits, w.budget}).open(p)
	}
	return New(p, Limits{})
}

// Budget returns the memory that w shares with its copies, so that what grows
// with them can be counted too.
func Budget(w World) *memory.Budget {
	if s, ok := w.(*spliced); ok {
		w = s.runs[0]
	}
	if w, ours := w.(*world); ours {
		return w.budget
	}
	return memory.NewBudget(DefaultMemory)
}
