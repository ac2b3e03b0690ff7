package life

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/codec/format"
	"github.com/liferender/liferender/internal/direct/option"
	"github.com/liferender/liferender/internal/pattern"
)

func direction(t *testing.T, live *cells.Set, f format.Format) *Director {
	t.Helper()
	d, err := New(t.Context(), &pattern.Pattern{Cells: cells.FieldOf(live)}, option.Clip{Output: option.Output{Formats: format.Set{f}}})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestARunTooWideToShowMotionSaysSo(t *testing.T) {
	for apart, want := range map[int]bool{300: false, 1_000_000_000: true} {
		live := cells.Picture(".OO/OO./.O.")
		live.AddSet(live.Clone(), image.Pt(apart, apart))
		notes := direction(t, live, format.GIF).Full.Notes
		if slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "no motion shows") }) != want {
			t.Errorf("%d cells apart, the notes are %q", apart, notes)
		}
	}
}

func TestEachRungThatShrinksGivesASmallerCell(t *testing.T) {
	for _, f := range []format.Format{format.GIF, format.MP4} {
		d := direction(t, cells.Picture("OOOOOOOOOO"), f)
		width, shrink := d.Full.Look.Cell, 0.0
		for _, e := range d.Economies() {
			if e.Shrink == shrink {
				continue
			}
			s, err := d.Write(t.Context(), e)
			if err != nil {
				t.Fatal(err)
			}
			if s.Lead().Look.Cell >= width {
				t.Errorf("%v: with %.2f taken off, a cell still has %d pixels", f, e.Shrink, width)
			}
			width, shrink = s.Lead().Look.Cell, e.Shrink
		}
		if shrink == 0 {
			t.Errorf("%v: no rung shrinks", f)
		}
	}
}
