package font

import (
	"slices"
	"testing"
)

func shaped(t *testing.T, text, name string) *Text {
	t.Helper()
	s, err := Shape(text, builtin(name))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func texts(lines []*Line) (all []string) {
	for _, l := range lines {
		all = append(all, l.String())
	}
	return all
}

func TestLinesAreBalancedAndKeepTypedBreaksAndNames(t *testing.T) {
	for text, want := range map[string][]string{
		"one two six ten own new":    {"one two six", "ten own new"},
		"a\nb c d e f g h":           {"a", "b c d e f g h"},
		"Thank you, dear old friend": {"Thank you,", "dear old friend"},
		"To Mary\u00a0Ann\u00a0Lee":  {"To", "Mary\u00a0Ann\u00a0Lee"},
	} {
		if lines, _ := shaped(t, text, "serif").Lines(2); !slices.Equal(texts(lines), want) {
			t.Errorf("got %q, want %q", texts(lines), want)
		}
	}
	for text, n := range map[string]int{"one": 2, "a\nb": 1} {
		if lines, _ := shaped(t, text, "serif").Lines(n); lines != nil {
			t.Errorf("%q in %d lines is %q", text, n, texts(lines))
		}
	}
}

func TestWrappedLinesFitAndLeaveNoWordAlone(t *testing.T) {
	text := shaped(t, "the quick brown fox jumps over the lazy dog", "roboto")
	whole, _ := text.Lines(1)
	lines := text.Wrapped(0.95 * whole[0].Width)
	if len(lines) != 2 || lines[1].Width < 0.7*lines[0].Width {
		t.Errorf("got %q", texts(lines))
	}
	for width := 5.0; width < 20; width++ {
		for _, l := range text.Wrapped(width) {
			if l.Width > width+0.1 {
				t.Errorf("%q is %.1f wide, and the most is %v", l, l.Width, width)
			}
		}
	}
}

func TestTypeIsKernedAndFallsBack(t *testing.T) {
	width := func(text string) float64 {
		lines, _ := shaped(t, text, "serif-bold").Lines(1)
		return lines[0].Width
	}
	if pair, apart := width("AV"), width("A")+width("V"); pair > apart-0.1 {
		t.Errorf("AV is %.2f wide, and its letters %.2f", pair, apart)
	}
	if width("Привет") < 4 {
		t.Error("Cyrillic beside the serif has no letters")
	}
}
