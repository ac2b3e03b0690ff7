package output

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var safeNames = map[string]string{
	"Happy 2027!": "Happy-2027", "Zoë O'Neil": "Zoë-O-Neil", "Zoe\u0308": "Zoe\u0308", "山田 太郎": "山田-太郎", "नमस्ते": "नमस्ते", "xq4_153": "xq4_153",
	"../../etc/passwd": "etc-passwd", `C:\a*?"<>|b`: "C-a-b", ".hidden. ": "hidden", "-rf": "rf", "100%d": "100-d",
	"a\x1b[2J\x00\nb": "a-2J-b", "a\u202egpj\u200b.exe": "a-gpj-exe", "A\u3164\ufe0fda": "Ada", "\u0301a": "a", "a\xffb": "a-b",
	"": "life", "❤\ufe0f": "life", "..": "life",
	"Con": "Con_", " nul.": "nul_", "COM1": "COM1_", "lpt0": "lpt0_", "COM¹": "COM", "CONIN$": "CONIN", "con.txt": "con-txt", "Conor": "Conor", "COM10": "COM10",
	strings.Repeat("𠀀", 99): strings.Repeat("𠀀", 48), strings.Repeat("a ", 99): strings.Repeat("a-", 23) + "a",
}

func TestSafeName(t *testing.T) {
	for text, want := range safeNames {
		if got := SafeName(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzSafeName(f *testing.F) {
	for text := range safeNames {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		name := SafeName(text)
		odd := func(c rune) bool { return !unicode.IsGraphic(c) || strings.ContainsRune(`/\:*?"<>|.% `, c) }
		if !filepath.IsLocal(name) || len(name) > 192 || name[0] == '-' || !utf8.ValidString(name) || strings.ContainsFunc(name, odd) || SafeName(name) != name {
			t.Errorf("%q became %q", text, name)
		}
	})
}
