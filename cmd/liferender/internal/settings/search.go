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
