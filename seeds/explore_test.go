package seeds_test

import (
	"context"
	"fmt"
	"image"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/palette"
	"github.com/liferender/liferender/seeds"
)

func ExampleSeed_Explore() {
	year, err := seeds.Text("2021", seeds.TextOptions{})
	if err != nil {
		log.Fatal(err)
	}
	e, err := year.Explore(context.Background(), seeds.ExploreOptions{
		Largest: image.Pt(32, 9),
		Want:    seeds.WantSymmetric,
		Top:     2,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range e.Finds { // f.Seed is ready for frames.Plan
		fmt.Printf("at %v: symmetric from %d, period %d from %d\n", f.At, f.SymmetricFrom, f.Period, f.SettlesAt)
	}
	// Output:
	// at (16,1): symmetric from 56, period 1 from 109
	// at (9,2): symmetric from 41, period 2 from 78
}

func seedToExplore(t *testing.T, file string) *seeds.Seed {
	t.Helper()
	s, err := seeds.Read(strings.NewReader(file), seeds.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestFindsMeetTheirFates(t *testing.T) {
	const bordered = ".......\n...OO..\n..OO...\n...O...\n.......\n"
	small, large := image.Pt(3, 3), image.Pt(9, 8)
	for name, test := range map[string]struct {
		file string
		seeds.ExploreOptions
	}{
		"blank border":   {bordered, seeds.ExploreOptions{Smallest: small, Largest: large}},
		"torus":          {bordered, seeds.ExploreOptions{Wrap: true}},
		"file's board":   {"x = 3, y = 3, rule = B3/S23:T30,30\nb2o$2o$bo!", seeds.ExploreOptions{Largest: large}},
		"dying states":   {"x = 3, y = 3, rule = 23/3/4\n.2A$2AB$.AC!", seeds.ExploreOptions{Largest: large}},
		"alternating":    {"x = 3, y = 3, rule = B017/S1\nb2o$2o$bo!", seeds.ExploreOptions{Largest: large}},
		"soups":          {"x = 6, y = 4, rule = B36/S23\n6o3$o!", seeds.ExploreOptions{Soups: 40}},
		"the last soups": {bordered, seeds.ExploreOptions{Soups: 9, Wrap: true, Soup: seeds.SoupOptions{RandomSeed: math.MaxUint64 - 8}}},
	} {
		t.Run(name, func(t *testing.T) {
			seed := seedToExplore(t, test.file)
			test.Top = 30
			e, err := seed.Explore(t.Context(), test.ExploreOptions)
			if err != nil || len(e.Finds) < 2 || e.Tried != e.Total {
				t.Fatalf("got %+v, %v", e, err)
			}
			for _, f := range e.Finds {
				fate, err := f.Seed.Fate(t.Context(), seeds.FateOptions{})
				if err != nil || f.Period > 0 && (fate.SettlesAt != f.SettlesAt || fate.Period != f.Period) {
					t.Errorf("%+v has the fate %+v, %v", f, fate, err)
				}
			}
		})
	}
}

func TestAFindHoldsTheSoupOfItsNumber(t *testing.T) {
	size, soup := image.Pt(8, 6), seeds.SoupOptions{Density: 0.5, Symmetry: seeds.SymmetryMirror, RandomSeed: 100}
	first, err := seeds.Soup(size, soup)
	if err != nil {
		t.Fatal(err)
	}
	e, err := first.Explore(t.Context(), seeds.ExploreOptions{Soups: 20, Soup: soup, Top: 1})
	if err != nil {
		t.Fatal(err)
	}
	f := e.Finds[0]
	if e.Total != 20 || f.Board != size.Mul(2) || f.RandomSeed < 100 || f.RandomSeed >= 120 {
		t.Fatalf("of %d soups, found %+v", e.Total, f)
	}
	soup.RandomSeed = f.RandomSeed
	want, err := seeds.Soup(size, soup)
	if err == nil {
		want, err = want.In(seeds.World{Board: f.Board, At: &f.At})
	}
	if err != nil || !slices.Equal(slices.Collect(f.Seed.Cells()), slices.Collect(want.Cells())) {
		t.Errorf("the find is not soup %d; error %v", f.RandomSeed, err)
	}
}

func TestExploreRefusesBadOptions(t *testing.T) {
	glider := seedToExplore(t, "bo$2bo$3o!")
	for flag, o := range map[string]seeds.ExploreOptions{
		"--boards":       {Largest: image.Pt(2, 9)},
		"--budget":       {Budget: -time.Second},
		"--density":      {Soups: 1, Soup: seeds.SoupOptions{Density: 2}},
		"--generations":  {Generations: -1},
		"--random-seeds": {Soups: 2, Soup: seeds.SoupOptions{RandomSeed: math.MaxUint64}},
		"--top":          {Top: 1001},
		"--want":         {Want: seeds.WantVanish + 1},
		"--workers":      {Workers: -1},
	} {
		if _, err := glider.Explore(t.Context(), o); err == nil || !strings.HasPrefix(fault.WithFlags(err.Error()), flag+" ") {
			t.Errorf("error is %v, want one about %s", err, flag)
		}
	}
	if _, err := new(seeds.Seed).Explore(t.Context(), seeds.ExploreOptions{}); err == nil {
		t.Error("an empty seed was explored")
	}
	if _, err := new(seeds.Exploration).Sheet(t.Context(), palette.Palette{}); err == nil {
		t.Error("a sheet was drawn of no search")
	}
}
