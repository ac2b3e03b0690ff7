package engine_test

import (
	"errors"
	"image"
	"maps"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine"
	"github.com/liferender/liferender/internal/engine/enginetest/plain"
	"github.com/liferender/liferender/internal/pattern"
)

var rPentomino = &pattern.Pattern{Cells: cells.FieldOf(cells.Picture(".OO/OO./.O.")), Generation: 7}

func TestAPlainWorldReadsTheSame(t *testing.T) {
	fast, err := engine.New(rPentomino, engine.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	slow, part := plain.New(rPentomino), image.Rect(-70, -3, 0, 1)
	for range 6 {
		earlier := fast
		fast, _ = engine.Later(t.Context(), fast, 11)
		slow, _ = engine.Later(t.Context(), slow, 11)
		if !engine.Equal(fast, slow) || engine.Equal(earlier, slow) || engine.Equal(earlier, fast) || fast.Generation() != slow.Generation() {
			t.Fatalf("generation %d is %v, want %v", fast.Generation(), &fast.Field().Live, &slow.Field().Live)
		}
		got, want := maps.Collect(engine.Tiles(fast, part)), maps.Collect(engine.Tiles(slow, part))
		if len(want) == 0 || !maps.EqualFunc(got, want, func(a, b *cells.Tile) bool { return *a == *b }) {
			t.Errorf("generation %d has %d tiles in the part, want %d", fast.Generation(), len(got), len(want))
		}
	}
}

func TestAWorldOverItsMemorySaysSo(t *testing.T) {
	w, err := engine.New(rPentomino, engine.Limits{MaxMemory: 100})
	if w != nil || !errors.Is(err, fault.ErrMemory) || fault.FlagOf(err) != "max-memory" || fault.IsUsage(err) {
		t.Errorf("got %v, %v", w, err)
	}
}
