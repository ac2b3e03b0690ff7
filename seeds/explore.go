package seeds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/words"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/render/sheet"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/survey/explore"
	"github.com/liferender/liferender/palette"
)

// A Want says which runs are the best.
type Want int

// The wants.
const (
	WantLong      Want = iota // the run that settles last
	WantLively                // the most change, for the size of the board
	WantSymmetric             // the most change after the cells become symmetric
	WantLoop                  // a final cycle that is both long and busy
	WantVanish                // the run that dies out last
)

var wantNames = words.List[Want]{"long", "lively", "symmetric", "loop", "vanish"}

// String returns the want's name, such as "lively".
func (w Want) String() string { return wantNames.String(w) }

// ExploreOptions adjust Explore. The zero value looks for long runs on boards a
// little larger than the seed, for ten seconds at most.
type ExploreOptions struct {
	// Smallest and Largest are the sizes of board to try, both included, up to
	// 4096 cells a side. If only one is set, it is the only size.
	Smallest, Largest image.Point
	// Wrap makes each board a torus. Otherwise its edges are dead.
	Wrap bool
	// Soups, if set, is a number of soups to try in place of the seed's cells.
	// They have its size, are made with Soup, and count up from Soup.RandomSeed.
	Soups int
	Soup  SoupOptions

	Want Want
	// Top is the most finds to return, up to 1000; 0 is 10.
	Top int
	// Generations is where to give up on a run, at most 1,000,000; 0 is 4000.
	Generations int
	// Budget is when to stop and return the best so far; 0 is ten seconds. Only
	// a search that it cuts short can differ from one time to the next.
	Budget time.Duration
	// Workers is the number of runs at once; 0 is one for each core.
	Workers int
	// Progress, if set, is told after each run how many are done, out of how
	// many are expected. Calls do not overlap, and should be quick.
	Progress func(done, total int)
}

// An Exploration is the outcome of a search.
type Exploration struct {
	// Finds has the best run first, and may be empty. Of runs that reach the
	// same ending in the same generation, as mirror images do, it has the one
	// on the smallest board that starts nearest to the centre.
	Finds []Find
	// Tried is how many of the Total runs fitted into the budget. They are
	// spread over the whole range.
	Tried, Total int

	seed   *Seed
	search explore.Search
	result explore.Result
}

// A Find is a run and its fate. Generations count from the seed, as 0.
type Find struct {
	// Seed is generation 0 on its board, ready to render.
	Seed *Seed
	// Board and At are the fields of the World that made it, and RandomSeed is
	// the number of its soup, if soups were tried.
	Board, At  image.Point
	RandomSeed uint64
	// SettlesAt is the first generation of the final cycle, and Period is its
	// length. They are -1 and 0 if the search gave up before the cycle closed.
	SettlesAt, Period int
	// SymmetricFrom is the first generation from which the live cells stay a
	// mirror image of themselves, left to right or top to bottom, wherever on
	// the board they are. It is -1 if there is none, or only an empty board.
	SymmetricFrom int
	// Generations is how many were run, and Population counts the live cells
	// in the last of them.
	Generations, Population int
	// Activity is the mean number of births and deaths in a generation.
	Activity float64
}

// Explore runs s under its rule on many boards, and returns the best runs. It
// tries every position on a board, except that a soup, or a seed on a torus,
// goes in the centre. Any board that s already has is ignored.
func (s *Seed) Explore(ctx context.Context, o ExploreOptions) (*Exploration, error) {
	if s.pattern().Rule.Family() == rule.Tabled {
		return nil, fault.Errorf("rule", "cannot be a table in a search, which ranks runs by their births and deaths")
	}
	search, err := o.search(wrap(s.pattern().Essence()))
	if err != nil {
		return nil, err
	}
	result, err := explore.Run(ctx, search)
	if err != nil {
		return nil, err
	}
	e := &Exploration{Tried: result.Tried, Total: result.Total, seed: s, search: search, result: result}
	for _, f := range result.Finds {
		start, w := s, e.world(f.Candidate)
		if o.Soups > 0 {
			soup := drawn(&search.Soup(f.RandomSeed).Live, search.Pattern.Box, "soup")
			soup.Name, soup.Rule = "soup", search.Pattern.Rule
			start = wrap(soup)
		}
		if start, err = start.In(w); err != nil {
			return nil, err
		}
		e.Finds = append(e.Finds, Find{
			Seed: start, Board: w.Board, At: *w.At, RandomSeed: f.RandomSeed,
			SettlesAt: f.SettlesAt, Period: f.Period, SymmetricFrom: f.SymmetricFrom,
			Generations: f.Generations, Population: f.Population, Activity: f.Activity,
		})
	}
	return e, nil
}

func (o ExploreOptions) search(s *Seed) (explore.Search, error) {
	flat, err := s.pattern().Flat(engine.DefaultMemory)
	if err != nil {
		return explore.Search{}, err
	}
	p := *flat
	search := explore.Search{
		Pattern: &p, Wrap: o.Wrap, Want: explore.Want(o.Want), Top: o.Top, Generations: o.Generations,
		Budget: cmp.Or(o.Budget, 10*time.Second), Workers: o.Workers, Progress: o.Progress,
	}
	if err := fault.Range("workers", o.Workers, 0, 256); err != nil {
		return search, err
	}
	switch size := p.Box.Size(); {
	case o.Soups == 0:
		p.Box = p.Cells.Bounds() // a blank border may hang over the edge
	case o.Soups < 0 || uint64(o.Soups-1) > math.MaxUint64-o.Soup.RandomSeed:
		return search, fault.Errorf("random-seeds", "cannot be %d soups from number %d on", o.Soups, o.Soup.RandomSeed)
	default:
		if err := o.Soup.check(size); err != nil {
			return search, err
		}
		p.Box = image.Rectangle{Max: size}
		search.First, search.Last = o.Soup.RandomSeed, o.Soup.RandomSeed+uint64(o.Soups-1)
		search.Soup = func(randomSeed uint64) *cells.Field {
			soup := o.Soup
			soup.RandomSeed = randomSeed
			return cells.FieldOf(soup.stir(size))
		}
	}
	search.Smallest, search.Largest = o.boards(p.Box.Size())
	return search, nil
}

// boards returns the range of boards for a seed of the given size.
func (o ExploreOptions) boards(seed image.Point) (smallest, largest image.Point) {
	around := func(x, y int) image.Point {
		return image.Pt(min(seed.X+x, explore.MaxSide), min(seed.Y+y, explore.MaxSide))
	}
	switch {
	case cmp.Or(o.Smallest, o.Largest) != image.Point{}:
		return cmp.Or(o.Smallest, o.Largest), cmp.Or(o.Largest, o.Smallest)
	case o.Soups > 0 && o.Wrap:
		return seed, seed
	case o.Soups > 0:
		return around(seed.X, seed.Y), around(seed.X, seed.Y)
	}
	return around(2, 2), around(24, 10) // about 20,000 runs
}

// world returns the World that puts the seed where c has it. The search places
// the live cells, while At places a blank border too, if the board has room.
func (e *Exploration) world(c explore.Candidate) World {
	board, at, p := c.Board.Rect().Size(), c.At, e.seed.pattern()
	if e.search.Soup == nil && p.Box.Dx() <= board.X && p.Box.Dy() <= board.Y {
		at = at.Add(p.Box.Min.Sub(e.search.Pattern.Box.Min))
	}
	return World{Board: board, Wrap: e.search.Wrap, At: &at}
}

// Sheet draws a contact sheet of the first hundred finds as Explore returned
// them: for each its flags and fate, key frames, and a curve of the population.
func (e *Exploration) Sheet(ctx context.Context, p palette.Palette) (image.Image, error) {
	if e == nil || e.seed == nil {
		return nil, errors.New("only Explore can make an Exploration that has a sheet")
	}
	return sheet.Draw(ctx, e.search, e.result, p, e.label)
}

func (e *Exploration) label(c explore.Candidate) string {
	w := e.world(c)
	text := fmt.Sprintf("--board %dx%d", w.Board.X, w.Board.Y)
	if e.search.Soup != nil {
		text = fmt.Sprintf("--random-seed %d %s", c.RandomSeed, text)
	}
	if w.Wrap {
		text += " --wrap"
	}
	return text + fmt.Sprintf(" --at %d,%d", w.At.X, w.At.Y)
}
