package enginetest

import (
	"image"
	"maps"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

func TestOnlyTheMiddleOfABlinkerAges(t *testing.T) {
	got := Seed(cells.Picture("/OOO")).Next().Next().Next()
	if want := (Ages{{1, 0}: 1, {1, 1}: 4, {1, 2}: 1}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGliderGoesRoundATorus(t *testing.T) {
	start := cells.FieldOf(cells.Picture(".O./..O/OOO"))
	f, torus := start, rule.Board{Edge: rule.Torus, Width: 6, Height: 8}
	for generation := range int64(24) {
		f = Step(f, rule.Life, torus, generation)
	}
	want := cells.Of(image.Pt(1, 6), image.Pt(2, 7), image.Pt(0, 0), image.Pt(1, 0), image.Pt(2, 0))
	if !f.Live.Equal(want) {
		t.Errorf("got %v, want %v", &f.Live, want)
	}
}
