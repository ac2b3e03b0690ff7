package settings

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/seeds"
)

// Search holds the settings of explore.
type Search struct {
	boards span[image.Point]
	soups  span[uint64]
	want   seeds.Want
	budget time.Duration
	top    int
}

func searchRows() []Setting {
	return []Setting{
		{Name: "boards", Arg: "WxH..WxH", For: Explore, Local: true,
			Help: "the sizes of board to try, such as 20x7..40x14, or one size (default: a little larger than the seed)",
			set:  to(func(r *Request) *span[image.Point] { return &r.Search.boards }, spanOf(size, "20x7..40x14"))},
		{Name: "random-seeds", Arg: "N..N", For: Explore, Local: true, needs: forSoup,
			Help: "the soups to try (default 1..1000, unless --random-seed picks one)",
			set:  to(func(r *Request) *span[uint64] { return &r.Search.soups }, spanOf(unsigned, "1..5000"))},
		choice(Setting{Name: "want", For: Explore, Local: true, Help: "which runs are the best (default long)"},
			to(func(r *Request) *seeds.Want { return &r.Search.want }, seeds.ParseWant),
			seeds.WantLong, seeds.WantLively, seeds.WantSymmetric, seeds.WantLoop, seeds.WantVanish),
		{Name: "budget", Arg: "D", For: Explore, Local: true,
			Help: "stop after so long, with the best so far (default 10s)",
			set:  to(func(r *Request) *time.Duration { return &r.Search.budget }, positiveDuration)},
		{Name: "top", Arg: "N", Kind: Number, For: Explore, Local: true,
			Help: "the most finds to list, up to 1000 (default 10)",
			set:  to(func(r *Request) *int { return &r.Search.top }, positive)},
	}
}

// A span is a range that includes both its ends.
type span[T any] struct{ first, last T }

// spanOf returns a parser of A..B, or of one value that is both ends.
func spanOf[T any](parse func(string) (T, error), example string) func(string) (span[T], error) {
	return func(s string) (span[T], error) {
		a, b, isRange := strings.Cut(s, "..")
		if !isRange {
			b = a
		}
		first, errFirst := parse(a)
		last, errLast := parse(b)
		if cmp.Or(errFirst, errLast) != nil {
			return span[T]{}, fmt.Errorf("%q is not a range such as %s", s, example)
		}
		return span[T]{first, last}, nil
	}
}

// ExploreOptions returns the search that r asks for.
func (r *Request) ExploreOptions() (seeds.ExploreOptions, error) {
	s := r.Search
	o := seeds.ExploreOptions{
		Smallest: s.boards.first, Largest: s.boards.last, Wrap: r.World.Wrap, Soup: r.Soup,
		Want: s.want, Top: s.top, Generations: r.Generations, Budget: s.budget, Workers: r.Options.Workers,
	}
	if _, board, err := rule.Parse(r.World.Rule); err == nil && board != (rule.Board{}) {
		return o, fault.Errorf("rule", "ends in a board of its own; leave that out, and use --boards and --wrap")
	}
	switch ranged, picked := r.Values.Has("random-seeds"), r.Values.Has("random-seed"); {
	case ranged && picked:
		return o, fault.Errorf("random-seeds", "and --random-seed both choose soups; keep one")
	case s.soups.first > s.soups.last:
		return o, fault.Errorf("random-seeds", "has no soup from %d to %d; give the smaller number first", s.soups.first, s.soups.last)
	case s.soups.last-s.soups.first >= math.MaxInt:
		return o, fault.Errorf("random-seeds", "holds too many soups to count; narrow the range")
	case ranged:
		o.Soup.RandomSeed, o.Soups = s.soups.first, int(s.soups.last-s.soups.first)+1
	case r.Values.Has("soup") && !picked:
		o.Soup.RandomSeed, o.Soups = 1, 1000
	}
	return o, nil
}
