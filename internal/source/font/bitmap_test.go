package font

import (
	"image"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestSheetsAreWellFormed(t *testing.T) {
	for block := range strings.SplitSeq(strings.TrimSpace(tinySheet+"\n"+pixelSheet+"\n"+greekCyrillicSheet), "\n\n") {
		if strings.HasPrefix(block, "//") {
			continue
		}
		lines := strings.Split(block, "\n")
		outline := func(row string) string { return strings.ReplaceAll(row, "#", ".") }
		if len(strings.Fields(lines[0])) != len(strings.Fields(lines[1])) {
			t.Errorf("%s: characters and pictures differ in number", lines[0])
		}
		for _, row := range lines[2:] {
			if row[0] != '_' && outline(row) != outline(lines[1]) {
				t.Errorf("%s: the row %s is out of line", lines[0], row)
			}
		}
	}
}

func TestTinyGlyphsAreFiveHighAndOneApart(t *testing.T) {
	for c, g := range builtin("tiny").face.(*bitmap).glyphs {
		if r := g.ink.Bounds(); r.Min.X != 0 || r.Max.X != g.width || r.Min.Y < -5 || r.Max.Y > 0 {
			t.Errorf("%v covers %v", c, r)
		}
		if got := render(t, string(c+c), in("tiny")).Bounds().Dx(); got != 2*g.width+1 {
			t.Errorf("two of %v are %d wide, want %d", c, got, 2*g.width+1)
		}
	}
}

func TestPixelTellsEuropeanLettersApart(t *testing.T) {
	letters := "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ" + "āăąćĉċčďđēĕėęěĝğġģĥħĩīĭįĵķĺļľłńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷźżžșț" + "ơưạảấầẩẫậắệ"
	all := letters + strings.ToUpper(letters) + "ßıİ¡¿€£«»‘’“”„–—…♥★❄☺♪"
	for r := '!'; r <= '~'; r++ {
		all += string(r)
	}
	alike := map[string]bool{"ÐĐ": true, "0O": true}
	seen := map[string]rune{}
	for _, r := range all {
		picture := render(t, "H"+string(r), in("pixel")).String() // the H fixes the baseline
		if other, ok := seen[picture]; ok && !alike[string(other)+string(r)] {
			t.Errorf("%c looks like %c", r, other)
		}
		seen[picture] = r
	}
}

func TestMarksSitOnTheirLetters(t *testing.T) {
	for text, want := range map[string]string{
		"ï": "O.O/.../.O./.O./.O./.O./.O.",
		"é": "...O./..O../...../.OOO./O...O/OOOOO/O..../.OOO.",
		"ą": ".OOO./....O/.OOOO/O...O/.OOOO/...O./...OO",
		"ņ": "OOOO./O...O/O...O/O...O/O...O/...../..O../.O...",
	} {
		if got := render(t, text, Options{}).String(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestKernedLettersNeverTouch(t *testing.T) {
	pixel := builtin("pixel").face.(*bitmap)
	if pixel.kern("T", "o", 7) != -1 {
		t.Error("the o of To is not tucked in")
	}
	for first, left := range pixel.glyphs {
		for second, right := range pixel.glyphs {
			if unicode.IsMark(second.base()) || pixel.kern(first, second, 7) == 0 {
				continue
			}
			for p := range right.ink.Moved(image.Pt(left.width, 0)).All() {
				if left.ink.Cropped(image.Rectangle{p, p.Add(image.Pt(1, 1))}.Inset(-1)).Len() > 0 {
					t.Errorf("%v touches %v", first, second)
				}
			}
		}
	}
}

func TestEveryStandInCanBeDrawn(t *testing.T) {
	for _, group := range standIns {
		if got := render(t, group, Options{Font: builtin("pixel"), Width: 1000}); got.Len() < utf8.RuneCountInString(group) {
			t.Errorf("%s has only %d cells", group, got.Len())
		}
	}
}

func TestBitmapsEnlargeByWholeMultiples(t *testing.T) {
	small := render(t, "To é", Options{})
	for size, k := range map[int]int{5: 1, 10: 1, 14: 2, 20: 3} {
		large := render(t, "To é", Options{Size: size})
		if large.Len() != k*k*small.Len() {
			t.Errorf("size %d: got %d cells, want %d", size, large.Len(), k*k*small.Len())
		}
		for p := range large.All() {
			if !small.Has(p.Div(k)) {
				t.Fatalf("size %d: stray cell %v", size, p)
			}
		}
	}
}
