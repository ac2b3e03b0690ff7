package font

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font/fonttest"
	"github.com/liferender/liferender/internal/source/font/linebreak"
)

func blocks(tb testing.TB, text string, o Options) []*Block {
	tb.Helper()
	all, err := Blocks(text, o)
	if err != nil {
		tb.Fatalf("%q: %v", text, err)
	}
	return all
}

func onCard(tb testing.TB, text string) []*Block {
	tb.Helper()
	return blocks(tb, text, Options{Prefer: builtin("pixel")})
}

func atOrigin(s *cells.Set) *cells.Set { return s.Moved(s.Bounds().Min.Mul(-1)) }

func together(letters []Letter) *cells.Set {
	s := new(cells.Set)
	for _, l := range letters {
		s.AddSet(l.Ink, image.Point{})
	}
	return s
}

func lineOf(b *Block, line int) *cells.Set {
	return together(slices.DeleteFunc(slices.Clone(b.Letters), func(l Letter) bool { return l.Line != line }))
}

// spelt returns text with a slash where b breaks it, and without spaces. Each
// rune must be a letter of b.
func spelt(text string, b *Block) (s string) {
	for i, r := range []rune(strings.Join(strings.Fields(text), "")) {
		if i > 0 && b.Letters[i].Line != b.Letters[i-1].Line {
			s += "/"
		}
		s += string(r)
	}
	return s
}

func TestBlocksBreakWhereTheLanguageAllows(t *testing.T) {
	needFonts(t, "李あ")
	for text, want := range map[string]string{
		"Merry Christmas, 李明!": "MerryChristmas,李明! MerryChristmas,/李明! Merry/Christmas,/李明!",
		"Happy Birthday, Anna": "HappyBirthday,Anna HappyBirthday,/Anna Happy/Birthday,/Anna",
		"Bonne année !":        "Bonneannée! Bonne/année!",
		"Hi\nAnne-Marie":       "Hi/Anne-Marie",
		"あけましておめでとうございます":      "あけましておめでとうございます あけましておめでとう/ございます あけまして/おめでとう/ございます",
		"新年快乐，王平安！":            "新年快乐，王平安！ 新年快乐，/王平安！ 新年/快乐，/王平安！",
	} {
		var got []string
		for _, b := range onCard(t, text) {
			got = append(got, spelt(text, b))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASeedBreaksBetweenWordsInANamedFont(t *testing.T) {
	const text = "新年快乐，王平安！"
	o := Options{Font: parse(t, fonttest.Installed(t, "wqy-microhei.ttc"), "")}
	o.Width = render(t, "新年快乐，王平", o).Bounds().Dx() + otherFontSize/2
	b, err := Seed(text, o)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := spelt(text, b), "新年快乐，/王平安！"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAwkwardRanksBreaks(t *testing.T) {
	needFonts(t, "李")
	before := onCard(t, "one line")[0].Awkward
	if before != 0 {
		t.Errorf("one line has %v", before)
	}
	for _, text := range []string{"hello, hello!", "hello hello", "a hellohello", "春眠不觉晓处处闻啼鸟夜来"} {
		got := blocks(t, text, Options{Width: max(onCard(t, text)[0].Cells.Bounds().Dx()*6/7, 1)})[0].Awkward
		if got <= before || got > 1.2 {
			t.Errorf("%s has %v, after %v", text, got, before)
		}
		before = got
	}
}

func TestANarrowWidthStartsNoLineWithPunctuation(t *testing.T) {
	const text = "Hooray! Yes, indeed."
	for width := 16; width < 60; width++ {
		b := blocks(t, text, Options{Width: width})[0]
		if got := spelt(text, b); b.Cells.Bounds().Dx() > width || slices.ContainsFunc(strings.Split(got, "/"), func(line string) bool { return linebreak.Closes(rune(line[0])) }) {
			t.Errorf("width %d: got %s, %d wide", width, got, b.Cells.Bounds().Dx())
		}
	}
}

func TestAForeignNameLeavesTheFontAlone(t *testing.T) {
	want := render(t, "Dear", in("pixel"))
	for name, leastHeight := range map[string]int{"李明": 13, "علا": 12, "प्रिया": 12, "Жора": 7} {
		needFonts(t, name)
		for _, o := range []Options{{}, {Prefer: builtin("pixel")}, {Prefer: builtin("pixel"), Size: 7}} {
			b := blocks(t, "Dear "+name, o)[0]
			dear, foreign := together(b.Letters[:4]), together(b.Letters[4:]).Bounds()
			if !atOrigin(dear).Equal(want) || b.Size != 7 {
				t.Errorf("%s: got size %d and %v", name, b.Size, dear)
			}
			if below := foreign.Max.Y - dear.Bounds().Max.Y; foreign.Dy() < leastHeight || below < 0 || below > 3 {
				t.Errorf("%s is at %v, beside %v", name, foreign, dear.Bounds())
			}
		}
	}
}

func TestAWordGoesWholeToOneFont(t *testing.T) {
	needFonts(t, "Ѣ")
	// The face that goes with pixel lacks the old letter, and so does sans.
	for _, text := range []string{"Ада и Лѣна", "Ζωή Ἑλένη"} {
		all := paragraphs(text)
		if _, err := (chooser{purpose: forCard, main: builtin("pixel")}).choose(all); err != nil {
			t.Fatal(err)
		}
		if slices.ContainsFunc(all[0], func(t token) bool { return t.font != all[0][0].font }) {
			t.Errorf("%s has several fonts", text)
		}
	}
}

func TestAPreferredFaceKeepsWhatItHas(t *testing.T) {
	install(t, nil)
	for height, stem := range map[int]string{7: "#", 9: "#", 10: "##"} {
		f := &Font{"bars", &bitmap{glyphs: parseSheet("H" + strings.Repeat("\n"+stem+"."+stem, height)), height: height, space: 3}}
		b := blocks(t, "HéЖ", Options{Prefer: f})[0]
		stand := Options{Font: builtin(map[int]string{7: "pixel", 9: "sans", 10: "bold"}[height]), Size: height}
		if b.Letters[0].Ink.Len() != 2*len(stem)*height || b.Size != height || !atOrigin(b.Letters[1].Ink).Equal(blocks(t, "é", stand)[0].Cells) {
			t.Errorf("height %d: got %v", height, b.Cells)
		}
	}
}

func TestGreekAndCyrillicLettersDiffer(t *testing.T) {
	for _, letters := range []string{"абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓќѕ", "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ"} {
		seen := map[string]rune{}
		for _, r := range letters + strings.ToUpper(letters) {
			picture := onCard(t, "H"+string(r))[0].Cells.String()
			if other, ok := seen[picture]; ok || !greekCyrillic().has(character(r)) {
				t.Errorf("%c is missing, or looks like %c", r, other)
			}
			seen[picture] = r
		}
	}
}

// FuzzText checks what cards rely on, for any text.
func FuzzText(f *testing.F) {
	for _, text := range []string{
		"Merry Christmas,\n\n Ấg 🎅🏽", "سنة سعيدة 2027 (Ada)!", "a \u200b \u2060b\u200f \u200d", "ที่น้ำ ปีใหม่\nजन्मदिन", "\u0301 \u0301", "1️⃣🇧🇷🇧", "a\u00a0 \u00a0b \u00a0", "\u06dd",
	} {
		f.Add(text, uint8(0))
		f.Add(text, uint8(40))
	}
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		_, _, _ = ColorLabel(text, nil, 8) // must not panic
		_, _ = Render(text, Options{Width: int(width)})
		all, _ := Blocks(text, Options{Prefer: builtin("pixel"), Width: int(width)})
		lines := 0
		for _, b := range all {
			last := b.Letters[len(b.Letters)-1].Line
			if !together(b.Letters).Equal(b.Cells) || b.Cells.Bounds().Min != (image.Point{}) || last+1 < lines || !(b.Awkward >= 0 && b.Awkward < 2) {
				t.Fatalf("%+q: the block of %d lines is wrong: %v", text, last+1, b)
			}
			if width > 0 && b.Cells.Bounds().Dx() > int(width) {
				t.Errorf("%+q is %d wide, want %d", text, b.Cells.Bounds().Dx(), width)
			}
			lines = last + 1
			for i := range last {
				if above, below := lineOf(b, i), lineOf(b, i+1); above.Len() > 0 && below.Len() > 0 && below.Bounds().Min.Y < above.Bounds().Max.Y+2 {
					t.Errorf("%+q: line %d touches the next", text, i)
				}
			}
		}
	})
}

func BenchmarkBlocks(b *testing.B) {
	for name, text := range map[string]string{
		"Latin": "Happy New Year 2027! 🥂", "Arabic": greetings[0].text, "Japanese": greetings[7].text, "emoji": "Hi 🦄",
		"longest": strings.Repeat("春眠不觉晓", MaxLength/5),
	} {
		b.Run(name, func(b *testing.B) {
			needFonts(b, text)
			for b.Loop() {
				onCard(b, text)
			}
		})
	}
}
