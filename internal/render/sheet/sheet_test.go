package sheet

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/survey/explore"
	"github.com/liferender/liferender/palette"
)

func TestKeyGenerations(t *testing.T) {
	for _, test := range []struct {
		want explore.Want
		find explore.Find
		keys []int
	}{
		{explore.Long, explore.Find{SettlesAt: 100, Period: 2, Generations: 102}, []int{0, 20, 40, 60, 80, 100}},
		{explore.Long, explore.Find{SettlesAt: -1, Generations: 501}, []int{0, 100, 200, 300, 400, 500}},
		{explore.Long, explore.Find{Period: 1, Generations: 1}, []int{0}},
		{explore.Symmetric, explore.Find{SettlesAt: 78, Period: 2, Generations: 80, SymmetricFrom: 41}, []int{0, 41, 51, 60, 69, 78}},
		{explore.Loop, explore.Find{SettlesAt: 90, Period: 3, Generations: 93}, []int{0, 30, 60, 90, 91, 92}},
		{explore.Loop, explore.Find{SettlesAt: 7, Period: 41, Generations: 48}, []int{0, 7, 17, 27, 37, 47}},
	} {
		if got := keyGenerations(test.find, test.want, 6); !slices.Equal(got, test.keys) {
			t.Errorf("%v, %+v: got %v, want %v", test.want, test.find, got, test.keys)
		}
	}
}

const year = "OOO.OOO.OOO.OO./..O.O.O...O..O./OOO.O.O.OOO..O./O...O.O.O....O./OOO.OOO.OOO.OOO"

func drawn(drawing string) *pattern.Pattern {
	s := cells.Picture(drawing)
	return &pattern.Pattern{Cells: cells.FieldOf(s), Box: s.Bounds()}
}

func mustRun(t *testing.T, s explore.Search) explore.Result {
	t.Helper()
	r, err := explore.Run(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func label(c explore.Candidate) string { return c.At.String() }

func TestSheetShowsTheSeedOfEachFind(t *testing.T) {
	s := explore.Search{Pattern: drawn(year), Smallest: image.Pt(20, 7), Largest: image.Pt(40, 14), Want: explore.Symmetric, MaxTries: 500, Top: 3}
	r := mustRun(t, s)
	var colors palette.Palette
	sheet, err := Draw(t.Context(), s, r, colors, label)
	if err != nil {
		t.Fatal(err)
	}
	seed, top := cells.Picture(year), headHeight
	for _, f := range r.Finds {
		cell := int(cellSize(f))
		corner := image.Pt(border+padding, top+panelHeight(f)-padding-noteHeight-cell*f.Board.Height)
		for i := range f.Board.Width * f.Board.Height {
			p, want := image.Pt(i%f.Board.Width, i/f.Board.Width), colors.Background()
			if seed.Has(p.Sub(f.At)) {
				want = colors.At(0)
			}
			pixel := corner.Add(p.Mul(cell))
			if got := color.NRGBAModel.Convert(sheet.At(pixel.X, pixel.Y)); got != want {
				t.Fatalf("%+v: cell %v is %v, want %v", f.Candidate, p, got, want)
			}
		}
		top += panelHeight(f) + gutter
	}
}

func TestSheetsOfOddResultsAreOpaque(t *testing.T) {
	block := drawn("OO/OO")
	for name, s := range map[string]explore.Search{
		"no finds":   {Pattern: block, Smallest: image.Pt(4, 4), Largest: image.Pt(4, 4), Want: explore.Vanish},
		"still life": {Pattern: block, Smallest: image.Pt(2, 2), Largest: image.Pt(2, 2)},
		"thin board": {Pattern: block, Smallest: image.Pt(explore.MaxSide, 2), Largest: image.Pt(explore.MaxSide, 2), Wrap: true},
	} {
		sheet, err := Draw(t.Context(), s, mustRun(t, s), palette.Palette{}.WithBackground(color.Transparent), label)
		if err != nil || !sheet.(*image.NRGBA).Opaque() {
			t.Errorf("%s: error %v, or the sheet has holes", name, err)
		}
	}
}
