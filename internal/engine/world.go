package engine

import (
	"image"
	"math"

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

// A world runs on one engine at a time: just one of tiles and hash is not nil.
type world struct {
	*family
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
		w.tiles, err = f.newTiles(p.Cells, p.Generation)
	} else if t, tooLarge := p.Tree.Aligned(f.budget.Limit() / 2); tooLarge != nil {
		err = f.budget.Exceeded(p.Generation)
	} else {
		w.hash, err = f.newHash(t, p.Generation)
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

func (f *family) newTiles(start *cells.Field, generation int64) (stepper, error) {
	return newStepper(start, tiles.Config{Rule: f.rule, Board: f.board, Generation: generation, Workers: f.limits.Workers, Budget: f.budget})
}

func (f *family) newHash(start quad.Tree, generation int64) (*hash.World, error) {
	return hash.New(start, hash.Config{Rule: f.rule, Generation: generation, Budget: f.budget})
}

// tilesOf returns the tiles of t that overlap r, as a world.
func (f *family) tilesOf(t quad.Tree, r image.Rectangle, generation int64) (stepper, error) {
	start, fits := t.Field(r, int(tiles.Room(f.budget)/tileBytes(f.rule)))
	if !fits {
		return nil, f.budget.Exceeded(generation)
	}
	return f.newTiles(start, generation)
}

// toHash changes over, or leaves w as it is and says why it cannot.
func (w *world) toHash() error {
	next, err := w.newHash(AsTree(w, w.rule), w.Generation())
	if err == nil {
		if s, ok := w.tiles.(onStates); ok {
			w.busyness = max(float64(s.Rate())/float64(max(s.Awake(), 1)), 2)
		}
		w.banked, w.tiles, w.hash = w.Work()+changeWork*int64(w.tiles.Len()), nil, next
	}
	return err
}

// toTiles is toHash the other way.
func (w *world) toTiles() error {
	next, err := w.tilesOf(w.hash.Tree(), w.board.Rect(), w.Generation())
	if err == nil {
		w.banked, w.tiles, w.hash = w.Work()+changeWork*int64(next.Len()), next, nil
	}
	return err
}

func (w *world) Tree() (quad.Tree, bool) {
	if w.hash == nil {
		return quad.Tree{}, false
	}
	return w.hash.Tree(), true
}

func (w *world) Clone() World {
	c := &world{family: w.family, choice: w.choice, banked: w.banked, rescued: w.rescued, busyness: w.busyness, term: w.term}
	if w.hash != nil {
		c.hash = w.hash.Clone()
		c.beginTerm(w.term.stake) // it has forgotten its results, and needs time again
	} else {
		c.tiles = w.tiles.clone()
	}
	return c
}

func (w *world) Generation() int64 {
	if w.hash != nil {
		return w.hash.Generation()
	}
	return w.tiles.Generation()
}

func (w *world) Work() int64 {
	if w.hash != nil {
		return w.banked + w.hash.Work()
	}
	return w.banked + w.tiles.Work()
}

func (w *world) Bounds() image.Rectangle {
	if w.hash != nil {
		return w.hash.Tree().LiveBounds()
	}
	return w.tiles.Bounds()
}

func (w *world) Population() int {
	if w.hash != nil {
		return w.hash.Population()
	}
	return w.tiles.Population()
}

func (w *world) Field() *cells.Field {
	if w.hash != nil {
		f, _ := w.hash.Tree().Field(w.board.Rect(), math.MaxInt)
		return f
	}
	return w.tiles.Field()
}

func (w *world) EachTile(r image.Rectangle, yield func(image.Point, *cells.Tile) bool) {
	if w.hash != nil {
		w.hash.Tree().EachTile(r, yield)
		return
	}
	w.tiles.EachTile(r, yield)
}

// Part returns a world that has the cells of w in r, and may lack any others. So
// after n generations it is still right, except within n cells of the sides.
func Part(w World, r image.Rectangle) (World, error) {
	whole, ours := w.(*world)
	if !ours || whole.hash == nil {
		return w.Clone(), nil
	}
	t, err := whole.tilesOf(whole.hash.Tree(), r, w.Generation())
	if err != nil {
		return nil, err
	}
	part := &world{family: whole.family, tiles: t, choice: OnTiles}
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
