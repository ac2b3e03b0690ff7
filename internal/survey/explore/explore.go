// Package explore searches bounded boards for the most interesting run of a seed.
package explore

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// The defaults and limits of a Search.
const (
	defaultTop         = 10
	maxTop             = 1000
	defaultGenerations = 4000
	maxGenerations     = 1_000_000
	maxWorkers         = 1024 // more than any machine gains from
)

// A Search says which runs to try, and what to look for.
type Search struct {
	// Pattern is the seed. Its rule applies, and its board does not.
	Pattern *pattern.Pattern
	// Soup, if set, replaces the seed's cells: the soups from First to Last are
	// each tried in the centre of each board. A soup lies within Pattern.Box.
	// Soup is called from many goroutines.
	Soup        func(randomSeed uint64) *cells.Field
	First, Last uint64
	// Smallest and Largest are board sizes, both included. Boards that are too
	// small for the seed's box are skipped.
	Smallest, Largest image.Point
	// Wrap makes each board a torus, where only the centre needs to be tried.
	// Without it the edges are dead, and every offset is tried.
	Wrap bool
	// Centred tries only the centre of each board, whatever its edges.
	Centred bool

	Want Want
	// Top is the most finds to return; 0 is 10.
	Top int
	// Generations is where to give up on a run; 0 is 4000.
	Generations int
	// Budget and MaxTries, unless 0, cut the search short. What is tried is
	// then spread over the whole range. Only Budget makes the result vary.
	Budget   time.Duration
	MaxTries int
	// Workers is the number of runs at once; 0 is one for each core.
	Workers int
	// Progress, if set, is told after each run how many are done, out of how
	// many are expected. Calls do not overlap, and should be quick.
	Progress func(done, total int)
}

// A Candidate is one run to try.
type Candidate struct {
	Board      rule.Board
	At         image.Point // where the top left of the seed's box goes
	RandomSeed uint64      // which soup
}

// A Find is a candidate and its fate. Generations count from the seed, as 0.
type Find struct {
	Candidate
	// SettlesAt is the first generation of the final cycle, and Period its
	// length. They are -1 and 0 if the search gave up before the cycle closed.
	SettlesAt, Period int
	// Generations is how many were run: SettlesAt+Period, or the search's limit.
	Generations int
	// SymmetricFrom is the first generation from which the live cells stay a
	// mirror image of themselves, left to right or top to bottom, wherever on
	// the board they are. It is -1 if there is none, or only an empty board.
	SymmetricFrom int
	// Population counts the live cells at SettlesAt, or at the limit.
	Population int
	// Activity is the mean number of births and deaths in a generation.
	Activity float64
}

// A Result is the outcome of a search.
type Result struct {
	// Finds has the best run first, and may be empty. Of runs that reach the
	// same ending in the same generation, as mirror images do, it has one.
	Finds []Find
	// Tried is how many of the Total candidates were run.
	Tried, Total int
}

// Run tries the candidates of s. Its memory does not grow with their number.
func Run(ctx context.Context, s Search) (Result, error) {
	if err := s.complete(); err != nil {
		return Result{}, err
	}
	candidates, err := newSpace(&s)
	if err != nil {
		return Result{}, err
	}
	t := tournament{search: &s, space: candidates, best: ranking{limit: s.Top}, started: time.Now()}
	t.planned = min(cmp.Or(s.MaxTries, candidates.total), candidates.total)
	budgeted := ctx
	if s.Budget > 0 {
		var cancel context.CancelFunc
		budgeted, cancel = context.WithTimeout(ctx, s.Budget)
		defer cancel()
	}
	group, groupCtx := errgroup.WithContext(budgeted)
	for range min(s.Workers, t.planned) {
		group.Go(func() error { return t.work(groupCtx) })
	}
	err = group.Wait()
	if spent := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil; err != nil && !spent {
		return Result{}, err
	}
	return Result{Finds: t.best.finds(), Tried: t.done, Total: candidates.total}, nil
}

// complete checks all but the ranges of s, and fills in its defaults.
func (s *Search) complete() error {
	if s.Pattern == nil || s.Soup == nil && s.Pattern.Cells.Bounds().Empty() {
		return fault.Input.Errorf("", "the seed is empty; give one with live cells")
	}
	s.Top = cmp.Or(s.Top, defaultTop)
	s.Generations = cmp.Or(s.Generations, defaultGenerations)
	s.Workers = min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), maxWorkers)
	return cmp.Or(
		fault.Range("want", s.Want, Long, Vanish),
		fault.Range("top", s.Top, 1, maxTop),
		fault.Range("generations", s.Generations, 1, maxGenerations),
		fault.Range("budget", s.Budget, 0, math.MaxInt64),
		fault.Range("workers", s.Workers, 1, maxWorkers),
	)
}

// Seed returns generation 0 of c, on its board.
func (s *Search) Seed(c Candidate) *pattern.Pattern {
	field := s.Pattern.Cells
	if s.Soup != nil {
		field = s.Soup(c.RandomSeed)
	}
	return &pattern.Pattern{
		Cells: field.Moved(c.At.Sub(s.Pattern.Box.Min)), Rule: s.Pattern.Rule, Board: c.Board, Generation: s.Pattern.Generation,
	}
}

// A tournament hands candidates to workers and ranks what they bring back.
type tournament struct {
	search  *Search
	space   *space
	planned int
	started time.Time

	mu          sync.Mutex
	begun, done int
	best        ranking
}

func (t *tournament) work(ctx context.Context) error {
	var r runner
	for {
		turn, ok := t.begin()
		if !ok {
			return nil
		}
		run, err := r.run(ctx, t.search, t.space.candidate(turn))
		if err != nil {
			return err
		}
		t.finish(newEntry(run, t.search))
	}
}

func (t *tournament) begin() (turn int, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.begun++
	return t.begun - 1, t.begun <= t.planned
}

func (t *tournament) finish(e entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.best.add(e)
	t.done++
	if t.search.Progress != nil {
		t.search.Progress(t.done, t.expected(time.Since(t.started)))
	}
}

// expected returns how many runs will be done in all, at the pace so far.
func (t *tournament) expected(elapsed time.Duration) int {
	if t.search.Budget == 0 {
		return t.planned
	}
	affordable := float64(t.done) * max(float64(t.search.Budget)/float64(elapsed), 1)
	if affordable >= float64(t.planned) {
		return t.planned
	}
	return int(affordable)
}
