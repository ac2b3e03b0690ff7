package explore

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
)

const year = `OOO.OOO.OOO.OO.
..O.O.O...O..O.
OOO.O.O.OOO..O.
O...O.O.O....O.
OOO.OOO.OOO.OOO`

func drawn(drawing string) *pattern.Pattern {
	s := cells.Picture(drawing)
	return &pattern.Pattern{Cells: cells.FieldOf(s), Box: s.Bounds()}
}

func soups(box image.Rectangle) func(uint64) *cells.Field {
	return func(seed uint64) *cells.Field {
		random, f := rand.New(rand.NewPCG(seed, 0)), new(cells.Field)
		for range box.Dx() * box.Dy() / 2 {
			f.Live.Add(box.Min.Add(image.Pt(random.IntN(box.Dx()), random.IntN(box.Dy()))))
		}
		return f
	}
}

func yearSearch(want Want) Search {
	return Search{Pattern: drawn(year), Smallest: image.Pt(20, 7), Largest: image.Pt(40, 14), Want: want}
}

func mustRun(t testing.TB, s Search) Result {
	t.Helper()
	r, err := Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func isHeart(f Find) bool { return f.SettlesAt == 78 && f.Period == 2 && f.SymmetricFrom == 41 }

func TestTheHeartIsNearTheTopOnItsBoard(t *testing.T) {
	s := yearSearch(Symmetric)
	s.Smallest, s.Largest = image.Pt(32, 9), image.Pt(32, 9)
	r := mustRun(t, s)
	if i := slices.IndexFunc(r.Finds[:3], isHeart); i < 0 || r.Finds[i].At != image.Pt(9, 2) || r.Finds[i].Population != 24 {
		t.Errorf("finds are %+v", r.Finds)
	}
	if r.Tried != 18*5 || r.Total != r.Tried {
		t.Errorf("tried %d of %d, want all 90", r.Tried, r.Total)
	}
}

func TestTheHeartIsFoundOnceAmongManyBoards(t *testing.T) {
	finds := mustRun(t, yearSearch(Symmetric)).Finds
	if hearts := slices.DeleteFunc(slices.Clone(finds), func(f Find) bool { return !isHeart(f) }); len(hearts) != 1 {
		t.Errorf("%d hearts in %+v", len(hearts), finds)
	}
	for _, f := range finds {
		if f.SettlesAt-f.SymmetricFrom < 10 {
			t.Errorf("hardly symmetric before it settles: %+v", f)
		}
	}
}

func TestFindsAreWhatWasWanted(t *testing.T) {
	latestFirst := func(a, b Find) int { return b.SettlesAt - a.SettlesAt }
	for want, holds := range map[Want]func(Find) bool{
		Long:   func(f Find) bool { return f.SettlesAt > 150 },
		Lively: func(f Find) bool { return f.SettlesAt > 100 && f.Activity > 15 },
		Loop:   func(f Find) bool { return f.Period > 2 },
		Vanish: func(f Find) bool { return f.Population == 0 && f.SettlesAt > 50 },
	} {
		s := yearSearch(want)
		s.MaxTries, s.Top = 3000, 4
		finds := mustRun(t, s).Finds
		if len(finds) != s.Top || slices.ContainsFunc(finds, func(f Find) bool { return !holds(f) }) {
			t.Errorf("%v: %+v", want, finds)
		}
		if (want == Long || want == Vanish) && !slices.IsSortedFunc(finds, latestFirst) {
			t.Errorf("%v is out of order: %+v", want, finds)
		}
	}
}

func TestMirrorImagesAndDuplicatesAreDropped(t *testing.T) {
	// A blinker either blinks, or lies along an edge and dies.
	s := Search{Pattern: drawn("OOO"), Smallest: image.Pt(3, 3), Largest: image.Pt(9, 9)}
	finds := mustRun(t, s).Finds
	if len(finds) != 2 || finds[0].Population != 0 || finds[1].Period != 2 {
		t.Fatalf("finds are %+v", finds)
	}
	if blinks := finds[1]; blinks.Board.Width != 3 || blinks.Board.Height != 3 {
		t.Errorf("the smallest board should stand for the rest, not %+v", blinks.Board)
	}
}

func TestACycleTooLongToCloseIsNotALongLife(t *testing.T) {
	s := Search{Pattern: drawn(".O./..O/OOO"), Smallest: image.Pt(50, 51), Largest: image.Pt(50, 51), Wrap: true, Generations: 500}
	if err := s.complete(); err != nil {
		t.Fatal(err)
	}
	find := mustRun(t, s).Finds[0]
	if find.SettlesAt != -1 || find.Period != 0 || find.Generations != 500 {
		t.Errorf("find is %+v", find)
	}
	run, err := new(runner).run(t.Context(), &s, find.Candidate)
	if err != nil || run.lifespan() != 0 {
		t.Errorf("lifespan is %d, %v; want 0", run.lifespan(), err)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	s := yearSearch(Lively)
	s.MaxTries, s.Workers = 1000, 1
	one := mustRun(t, s)
	s.Workers = 7
	calls := 0
	s.Progress = func(done, total int) {
		if calls++; done != calls || total != 1000 {
			t.Errorf("call %d of Progress has %d of %d", calls, done, total)
		}
	}
	if many := mustRun(t, s); !reflect.DeepEqual(one, many) || calls != 1000 || one.Total != 17472 {
		t.Errorf("after %d calls:\n%+v\n%+v", calls, one, many)
	}
}

func TestEachCandidateHasOneTurn(t *testing.T) {
	box := image.Rect(-2, -1, 3, 3)
	for name, test := range map[string]struct {
		Search
		total int
	}{
		"offsets": {Search{}, (1 + 2 + 3 + 4) * (3 + 4)},
		"torus":   {Search{Wrap: true}, 4 * 2},
		"soups":   {Search{Soup: soups(box), First: math.MaxUint64 - 5, Last: math.MaxUint64}, 4 * 2 * 6},
	} {
		s := test.Search
		s.Pattern, s.Smallest, s.Largest = &pattern.Pattern{Box: box}, image.Pt(2, 6), image.Pt(8, 7)
		sp, err := newSpace(&s)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[Candidate]bool{}
		for turn := range sp.total {
			c := sp.candidate(turn)
			seen[c] = true
			if !box.Sub(box.Min).Add(c.At).In(c.Board.Rect()) || c.Board.Width > 8 || c.Board.Height < 6 || c.RandomSeed < s.First {
				t.Errorf("%s: %+v is out of range", name, c)
			}
		}
		if len(seen) != test.total || sp.total != test.total {
			t.Errorf("%s: %d candidates in %d turns, want %d", name, len(seen), sp.total, test.total)
		}
	}
}

func TestEarlyTurnsSpreadOverTheRange(t *testing.T) {
	for side := 100; side < 400; side++ {
		sp, err := newSpace(&Search{Pattern: drawn("O"), Smallest: image.Pt(1, 1), Largest: image.Pt(side, side), Wrap: true})
		if err != nil {
			t.Fatal(err)
		}
		quarters := map[image.Point]bool{}
		for turn := range 60 {
			board := sp.candidate(turn).Board
			quarters[image.Pt(board.Width-1, board.Height-1).Mul(2).Div(side)] = true
		}
		if len(quarters) != 4 {
			t.Errorf("up to %d a side, only %v are tried", side, quarters)
		}
	}
}

func TestBudgetEndsASearchAndCancellingFailsIt(t *testing.T) {
	s := yearSearch(Long)
	s.Largest, s.Budget = image.Pt(MaxSide, MaxSide), 20*time.Millisecond
	if r := mustRun(t, s); r.Tried >= r.Total {
		t.Errorf("tried %d of %d", r.Tried, r.Total)
	}
	ctx, cancel := context.WithCancel(t.Context())
	s = yearSearch(Long)
	s.Budget, s.Progress = time.Hour, func(int, int) { cancel() }
	if _, err := Run(ctx, s); !errors.Is(err, context.Canceled) {
		t.Errorf("error is %v", err)
	}
}

func TestProgressCountsOnlyWhatTheBudgetAllows(t *testing.T) {
	tour := tournament{search: &Search{Budget: 10 * time.Second}, planned: 1000, done: 30}
	for elapsed, want := range map[time.Duration]int{0: 1000, 100 * time.Millisecond: 1000, 2 * time.Second: 150, time.Minute: 30} {
		if got := tour.expected(elapsed); got != want {
			t.Errorf("after %v it expects %d runs, want %d", elapsed, got, want)
		}
	}
}

func TestBadSearches(t *testing.T) {
	soup := soups(image.Rect(0, 0, 5, 5))
	for message, spoil := range map[string]func(*Search){
		"seed is empty":  func(s *Search) { s.Pattern = drawn("") },
		"has no cells":   func(s *Search) { s.Smallest.X = 0 },
		"no board from":  func(s *Search) { s.Smallest.Y = 15 },
		"too large":      func(s *Search) { s.Largest.X = math.MaxInt },
		"seed is 15x5":   func(s *Search) { s.Smallest.X, s.Largest.X = 10, 14 },
		"no soup from":   func(s *Search) { s.Soup, s.First = soup, 1 },
		"too many soups": func(s *Search) { s.Soup, s.Last = soup, math.MaxUint64 },
		"--top":          func(s *Search) { s.Top = -1 },
		"--generations":  func(s *Search) { s.Generations = maxGenerations + 1 },
		"--want":         func(s *Search) { s.Want = 9 },
	} {
		s := yearSearch(Long)
		spoil(&s)
		if _, err := Run(t.Context(), s); err == nil || !strings.Contains(fault.WithFlags(err.Error()), message) {
			t.Errorf("error is %v, want %q", err, message)
		}
	}
}

func BenchmarkSmallBoards(b *testing.B) {
	s, tried := yearSearch(Symmetric), 0
	for b.Loop() {
		tried += mustRun(b, s).Tried
	}
	b.ReportMetric(float64(tried)/b.Elapsed().Seconds(), "boards/s")
}
