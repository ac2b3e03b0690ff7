package seeds

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
)

// gun returns the Gosper gun so many generations on.
func gun(t *testing.T, generations int64) *Seed {
	t.Helper()
	s, err := Named("gosper-gun")
	if err == nil {
		s, err = s.Advanced(t.Context(), generations)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestATreeIsComposedLikeItsCells(t *testing.T) {
	tree := gun(t, 90_000)
	flat, err := FromCells(tree.Cells())
	if err != nil || tree.pattern().Tree == nil {
		t.Fatalf("want a tree: %v", err)
	}
	// Each change is made on top of the last, so that offsets get turned too.
	for i, change := range []func(*Seed) (*Seed, error){
		func(s *Seed) (*Seed, error) { return s.Moved(image.Pt(-7, 1<<50)) },
		func(s *Seed) (*Seed, error) { return s.Flipped(AxisX) },
		func(s *Seed) (*Seed, error) { return s.Turned(90) },
		func(s *Seed) (*Seed, error) { return s.In(World{At: new(image.Pt(3, 4))}) },
		func(s *Seed) (*Seed, error) { return s.Advanced(t.Context(), 1) },
		func(s *Seed) (*Seed, error) { return s.In(World{Board: image.Pt(30_000, 30_000)}) },
	} {
		if tree, err = change(tree); err != nil {
			t.Fatal(err)
		}
		flat, _ = change(flat)
		if !slices.Equal(slices.Collect(tree.Cells()), slices.Collect(flat.Cells())) || tree.Info().Bounds != flat.Info().Bounds {
			t.Fatalf("change %d: got %+v, want %+v", i, tree.Info(), flat.Info())
		}
	}
}

func TestAVastSeedIsNeverSpelledOut(t *testing.T) {
	s := gun(t, 30e12)
	if got := s.Info().Population; got != 36+5e12 {
		t.Errorf("got %d cells", got)
	}
	_, joining := s.Joined(gun(t, 0))
	for i, err := range []error{joining, s.WriteRLE(new(strings.Builder))} {
		if !errors.Is(err, fault.ErrMemory) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}
