package patfile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
)

const glider = ".O./..O/OOO"

func mustRead(tb testing.TB, text string, o Options) *pattern.Pattern {
	tb.Helper()
	p, err := Read(strings.NewReader(text), o)
	if err != nil {
		tb.Fatalf("%v, reading:\n%.500s", err, text)
	}
	return p
}

func fileText(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// Each file in testdata/cases has a .want file that lists its live cells.
func TestSampleFiles(t *testing.T) {
	rules := map[string]string{"hash-r-lines": "B36/S23", "generations-high-states": "345/2/256", "lifehistory": "LifeHistory", "mcell": "B3/S23:T20,12"}
	paths, _ := filepath.Glob("testdata/cases/*")
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Ext(path) == ".want" })
	if len(paths) == 0 {
		t.Fatal("no sample files")
	}
	for _, path := range paths {
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		t.Run(name, func(t *testing.T) {
			p := mustRead(t, fileText(t, path), Options{})
			var got strings.Builder
			for cell := range p.Cells.Live.Moved(p.Cells.Live.Bounds().Min.Mul(-1)).All() {
				fmt.Fprintln(&got, cell.X, cell.Y)
			}
			if want := fileText(t, filepath.Join("testdata/cases", name+".want")); got.String() != want {
				t.Errorf("got cells\n%swant\n%s", &got, want)
			}
			if text, unusual := ruleText(p); unusual != (rules[name] != "") || unusual && text != rules[name] {
				t.Errorf("got the rule %s", text)
			}
			if (len(p.Warnings) > 0) != (name == "no-bang") {
				t.Errorf("got the warnings %q", p.Warnings)
			}
		})
	}
}

// gliders holds the same glider as people save and paste it.
var gliders = map[string]Format{
	"x=3,y=3\nbo$2bo$3o!":                                         RLE,
	"x = 3, y = 3, rule = Life,\rbo$2bo$3o!":                      RLE,
	"x = 3, y = 3, rule = \nbo$2bo$3o!":                           RLE,
	"x = 3 y = 3 rule = B3/S23\nbo$2bo$3o!":                       RLE,
	"x = 3, y = 3, rule = Conway's Life, color = red\nbo$2bo$3o!": RLE,
	"x = 99999999999999999999, y = 0\nbo$2bo$3o!":                 RLE,
	"x = 3, y = 3, rule = B3/S23 bo$2bo$3o!":                      RLE,
	"x = 3, y = 3, rule = B3/S23 bo$2b o$3o! Enjoy, a = 1.":       RLE,
	"x = 3, y = 3 bo$2bo$3o!":                                     RLE,
	"x\u00a0=\u00a03, y = 3\nbo$2bo\u200b$\u00a03o!\x1a":          RLE,
	"x = 3, y = 3\r\r\nbx$2by$3z!":                                RLE,
	"x = 3, y = 3\n.A$2.A$3A!":                                    RLE,
	"x = 3, y = 3\nBo$2bo$3o!":                                    RLE,
	"x = 3, y = 3, rule = B3/S23Super\n.A$2BpA$CEG!":              RLE,
	"\xff\xfex\x00=\x003\x00,\x00y\x00=\x003\x00\n\x00b\x00o\x00$\x002\x00b\x00o\x00$\x003\x00o\x00!\x00": RLE,
	"Look! Let x = 5.\nx = the width\nx = 3, y = 3\nbo$2bo$3o!\nWow!":                                     RLE,
	"Ann wrote:\n> > x = 3, y = 3\n> > bo$2bo$3o!\nThanks":                                                RLE,
	"# Title\n```sh\nls\n```\nThen:\n```\nbo$2bo$3o!\n```\n":                                              RLE,
	"x = 3, y = 3\nbo$2bo$3o!\n```\n3o!\n```\n":                                                           RLE,
	"```bo$2bo$3o!```":                            RLE,
	"`bo$2bo$3o!`":                                RLE,
	"[code]x = 3, y = 3\nbo$2bo$3o![/code]":       RLE,
	".O\n..O\nOOO":                                Plaintext,
	"\n\n  .o.\n  ..o\n  ooo\n\n":                 Plaintext,
	".O.\n    ..O\n    OOO":                       Plaintext,
	". O .\n. . O\nO O O\n":                       Plaintext,
	" * \n  *\n***\n":                             Plaintext,
	"!a\n.O\n!b\n..O\nOOO\n!c":                    Plaintext,
	"# Glider\n.O\n..O\nOOO":                      Plaintext,
	"> ~~~text\n> .O\n> ..O\n> OOO\n> ~~~":        Plaintext,
	"#P\n.*\n\n..*\n***":                          Life105,
	"#life 1.05\n#P -1 -1\n.*\n..*\n***":          Life105,
	"#Life 1.06\n0 \u22121\n1,0\n-1 1\n0 1\n+1 1": Life106,
	"[M2]\n.*$..*$***$\n":                         Macrocell,
	"[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4": Macrocell,
	"#MCell 4.20\n#GAME Life\n#L .B$..aA$\n#L 3\n#L A":            MCell,
	"xq4_456\n": Apgcode,
	"0x8F:3\n":  Hex,
}

func TestEveryWayToSaveAGlider(t *testing.T) {
	for text, format := range gliders {
		p, err := Read(iotest.OneByteReader(strings.NewReader(text)), Options{})
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := p.Cells.Live.String(); got != glider || p.Source != format.String() || len(p.Warnings) > 0 {
			t.Errorf("%q is %s in %s with warnings %q, want the glider in %v", text, got, p.Source, p.Warnings, format)
		}
	}
}

func TestLinesHaveNoLengthLimit(t *testing.T) {
	p := mustRead(t, "x = 0, y = 0\n"+strings.Repeat("bo", 300_000)+"!", Options{})
	if got := p.Cells.Live.Len(); got != 300_000 || p.Box != image.Rect(0, 0, 600_000, 1) {
		t.Errorf("got %d cells in %v", got, p.Box)
	}
}

func TestPlacement(t *testing.T) {
	for _, c := range []struct {
		text, override string
		cell           image.Point
	}{
		{"x = 9, y = 9\n$2bo!", "", image.Pt(2, 1)},
		{"#CXRLE Pos=-12,-7\nx = 1, y = 1\no!", "", image.Pt(-12, -7)},
		{"#N a\n#CXRLE Pos = -12, -7\nx = 1, y = 1\no!", "", image.Pt(-12, -7)},
		{"#P 3 4\nx = 1, y = 1\no!", "", image.Pt(3, 4)},
		{"#P 3 4\nx = 1, y = 1, rule = Life:T10,9\no!", "", image.Pt(5, 4)},
		{"#CXRLE Pos=-5,-4\nx = 1, y = 1, rule = Life:T10,9\no!", "", image.Pt(0, 0)},
		{"x = 3, y = 4, rule = Life:T10,9\no!", "", image.Pt(4, 2)},
		{"x = 3, y = 4, rule = WireWorld:T10,9\no!", "seeds", image.Pt(4, 2)},
		{"x = 3, y = 4, rule = Life:T10,9\no!", "Life:P20,20", image.Pt(9, 8)},
		{"x = 11, y = 4, rule = Life:T10,9\no!", "", image.Pt(0, 0)},
		{"x = 30, y = 4, rule = Life:T0,9\no!", "", image.Pt(-15, 2)},
		{"#Life 1.06\n#R Life:T10,9\n-1 2", "", image.Pt(4, 6)},
		{"#Life 1.06\n1152921504606846976 -1152921504606846976", "", image.Pt(1<<60, -1<<60)},
		{"[M2]\n*$\n4 0 0 0 1", "", image.Pt(0, 1)},
		{"[M2]\n*$\n" + nodeChain(99, "%d %d 0 0 0") + "100 0 0 0 97", "", image.Pt(0, 1)},
		{"#MCell\n#BOARD 10x9\n#L A", "", image.Pt(5, 4)},
	} {
		p := mustRead(t, c.text, Options{Rule: c.override})
		if !p.Cells.Live.Equal(cells.Of(c.cell)) || !c.cell.In(p.Box) {
			t.Errorf("%.80q: got cells in %v and the box %v, want %v", c.text, p.Cells.Bounds(), p.Box, c.cell)
		}
	}
}

// nodeChain writes a macrocell node for each level above the leaves, from its level and the
// number of the node before it, which for the first is 1.
func nodeChain(to int, format string) string {
	const from = 4
	var text strings.Builder
	for level := from; level <= to; level++ {
		fmt.Fprintf(&text, format+"\n", level, level-from+1)
	}
	return text.String()
}

func TestRuleOverride(t *testing.T) {
	for _, c := range []struct{ text, override, rule, live string }{
		{"x = 1, y = 1, rule = W110\n2o!", "HighLife", "B36/S23", "OO"},
		{"x = 1, y = 1, rule = LifeHistory:T8,8\nABC!", "Seeds", "B2/S:T8,8", "O.O"},
		{"x = 1, y = 1, rule = Life:T8,8\no!", "Seeds:T0", "B2/S", "O"},
		{"x = 1, y = 1, rule = WireWorld\nACA!", "345/2/4", "345/2/4", "O.O"},
		{"#MCell\n#GAME Weighted Life\n#RULE NW1\n#L A", "Life", "B3/S23", "O"},
	} {
		p := mustRead(t, c.text, Options{Rule: c.override})
		if got, _ := ruleText(p); got != c.rule || p.Cells.Live.String() != c.live {
			t.Errorf("%q under %s is %v under %s, want %s under %s", c.text, c.override, &p.Cells.Live, got, c.live, c.rule)
		}
	}
}

func TestBytesInCommentsAreNotGuessedAt(t *testing.T) {
	p := mustRead(t, "#O Wa\xb3\xeasa\nx = 3, y = 3\nbo$2bo$3o!", Options{})
	if p.Cells.Live.String() != glider || p.Author != "Wa\ufffd\ufffdsa" {
		t.Errorf("got %v by %q", &p.Cells.Live, p.Author)
	}
}

func TestDescription(t *testing.T) {
	for _, text := range []string{
		"#CXRLE Gen=7\n#N Café\n#O Ann\n#C one\x1b\nx = 1, y = 1\no! two",
		"!Name: Café\n!Author: Ann\n!one\n!two\nO",
		"#Life 1.05\n#D Name: Café\n#D Author: Ann\n#D one\n#N\n#C two\n*",
		"[M2]\n#N Café\n#O Ann\n#G 7\n#C one\n#C two\n*$",
	} {
		p := mustRead(t, text, Options{})
		if p.Name != "Café" || p.Author != "Ann" || len(p.Comments) != 2 || strings.TrimSpace(p.Comments[0]) != "one" || p.Comments[1] != "two" {
			t.Errorf("%q: got %q by %q with %q", text, p.Name, p.Author, p.Comments)
		}
		if strings.Contains(text, "7") != (p.Generation == 7) {
			t.Errorf("%q: got generation %d", text, p.Generation)
		}
	}
}

func TestWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1, y = 1\no":                                 "no closing !",
		"x = 1, y = 1, rule = Life:T4,4\n9o!":             "outside the board :T4,4",
		"x = 1, y = 1\no!\nx = 1, y = 1\n2o!":             "line 3 starts a second pattern",
		"x = 1, y = 1\no!\n@RULE Life":                    "rule table at line 3",
		"#C [[ ZOOM 4\n#C PASTE 2o! ]]\nx = 1, y = 1\no!": "PASTE",
		"x = 1, y = 1\no! [[ KILLGLIDERS ]]":              "KILLGLIDERS",
		"#C PASTE [[ \"a PASTE b\" ]] PASTE\nx=1,y=1\no!": "",
		"[M2]\n#G 100000000000000000000001\n*$":           "read as 1",
		"#MCell\n#DIV #NOISE,act=1\n#L A":                 "#DIV",
		"#MCell\n#DIV #NOISE,act=0\n#L A":                 "",
		"!Rule: the one that Ann found\nO":                "line 1",
	} {
		got := mustRead(t, text, Options{}).Warnings
		if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%q: got the warnings %q, want %q", text, got, want)
		}
	}
}

var refusals = map[string]string{
	" \n\n":                                   "empty",
	"12 34\n56 78":                            "not a pattern",
	"hello\n.O.":                              "line 1: not a pattern",
	"x = 3, y = 3\nbo$2bo$\xa03o!":            "line 2: a byte that is not Unicode",
	"o\x00!\x00":                              "save it as UTF-8",
	"\x89PNG\r\n":                             "a picture",
	"PK\x03\x04":                              "a zip archive",
	"{\\rtf1 x = 1, y = 1\no!}":               "rich text",
	"\x7fELF\x02\x01\x01\x00\x00":             "binary",
	"\x1f\x8b\x07 this is no gzip":            "damaged",
	"<html>\nx = 1, y = 1\no!":                "a web page",
	"-- Gun\nlocal g = golly()\nx = 0, y = 0": "a script",
	"#!/bin/sh\nls":                           "a script",
	"@RULE Mine\n@TABLE":                      "a rule table",
	"x = 3, y = 3\n":                          "line 1: no pattern data",
	"x = 3, y = three\no!":                    "line 1: y = \"three\"",
	"x = 3, y = 3, rule B36/S23\no!":          "line 1: ",
	"\n#r W111\nx = 1, y = 1\no!":             "line 2: rule \"W111\": a Wolfram",
	"x = 1, y = 1\no$\n12\n":                  "line 3: the data ends in a count",
	"x = 1, y = 1\no$\nAB!":                   "line 3: a cell has state 2",
	"x = 1, y = 1, rule = /2/256\nyP!":        "state 256",
	"x = 1, y = 1, rule = LifeHistory\nG!":    "state 7",
	"x = 1, y = 1\no #o!":                     "line 2: unexpected '#'",
	"```\n\nx = 1, y = 1\no×!\n```":           "line 4: unexpected '×'",
	"x = 1, y = 1\n1152921504606846977bo!":    "line 2: a cell lies more than 2^60",
	"x=1,y=1\n" + strings.Repeat("999999999999999999b", 20) + "o!": "2^60",
	"#CXRLE Pos=1\nx = 1, y = 1\no!":                               "line 1: \"1\" is not a position",
	"#CXRLE Gen=soon\nx = 1, y = 1\no!":                            "line 1: \"soon\" is not a generation",
	"!\n.O\n.X":                                                    "line 3: unexpected 'X'",
	"!Rule: NoSuchRule\nO":                                         "line 1: rule \"NoSuchRule\"",
	"#Life 1.05\n#P 1\n*":                                          "line 2: \"1\" is not a position",
	"#Life 1.06\n1 2 3":                                            "line 2: ",
	"#Life 1.06\n1 99999999999999999999":                           "line 2: a cell lies",
	"[M2]\n.........*$":                                            "line 2: a macrocell leaf is at most",
	"[M2]\n*$\n5 1 0 0 0":                                          "line 3: node 1 has level 3, where 4",
	"[M2]\n*$\n4 1 0 0":                                            "line 3: \"4 1 0 0\" is not a node",
	"[M2]\n1 2 0 0 0":                                              "line 2: a cell has state 2",
	"[M2]\n*$\n" + nodeChain(99, "%d %d 0 0 0"):                    "2^60",
	"#MCell\n#GAME Rules table\n#RULE 1,0":                         "line 2: MCell's \"Rules table\"",
	"#MCell\n#BOARD big":                                           "line 2: ",
	"#MCell\n#L A\n#D\n#L b":                                       "line 4: unexpected 'b'",
	"xs5_33":                                                       "promises 5 cells but holds 4",
	"xp2_7y":                                                       "middle of a gap",
	"xq1_33_11":                                                    "more than two states",
	"PATHOLOGICAL":                                                 "holds no cells",
}

func TestRefusalsGiveTheLineAndCause(t *testing.T) {
	check := func(text, want string) {
		if _, err := Read(strings.NewReader(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives the error %v, want %q", text, err, want)
		}
	}
	for text, want := range refusals {
		check(text, want)
	}
	for name, want := range map[string]string{
		"apgcode-no-cells.txt": "holds no cells", "comments-only.rle": "no pattern data", "cut-short.rle.gz": "ends early",
		"empty-file.rle": "file is empty", "huge-count.rle": "line 2: the run count is too large",
		"macrocell-missing-node.mc": "line 4: node 7 is not defined", "prose.txt": "not a pattern",
		"rule-bad-letter.rle": "'z' is not valid after 2", "rule-digit-9.rle": "9 is not a neighbour count",
		"rule-table.rle": "MyOwnTable", "stray-character.rle": "line 2: unexpected '?'", "web-page.rle": "a web page",
	} {
		check(fileText(t, filepath.Join("testdata/refuse", name)), want)
	}
}

func TestReadReportsAFailingReader(t *testing.T) {
	broken := errors.New("broken")
	for _, length := range []int{0, 10 * sniffLength} {
		r := io.MultiReader(bytes.NewReader(bytes.Repeat([]byte("O"), length)), iotest.ErrReader(broken))
		if _, err := Read(r, Options{}); !errors.Is(err, broken) {
			t.Errorf("after %d bytes: got %v", length, err)
		}
	}
}

func TestIsApgcode(t *testing.T) {
	for text, want := range map[string]bool{
		"xq4_153": true, "xs0_0": true, "yl144_1_16_00": true, "zz_LINEAR": true, "ov_s23": true,
		"xq4_153.rle": false, "xs_33": false, "xq4_": false, "gosper_gun": false, "": false,
	} {
		if IsApgcode(text) != want {
			t.Errorf("IsApgcode(%q) = %v", text, !want)
		}
	}
}

func TestParseHex(t *testing.T) {
	const year = "OOO.OOO.OOO.OO./..O.O.O...O..O./OOO.O.O.OOO..O./O...O.O.O....O./OOO.OOO.OOO.OOO"
	p, err := ParseHex("77762a25d5ca2a17777:15")
	if err != nil || p.Box != image.Rect(0, 0, 15, 5) || !p.Cells.Live.Equal(cells.Picture(year)) {
		t.Fatalf("got %+v, %v", p, err)
	}
	if p, _ = ParseHex("0012:4"); p.Box != image.Rect(0, 0, 4, 2) || !p.Cells.Live.Equal(cells.Picture("...O/..O")) {
		t.Errorf("got %v in %v", &p.Cells.Live, p.Box)
	}
	for _, text := range []string{"", "ff", "ff:", ":3", "fg:3", "ff:0", "ff:-1", "0:3", "1:99999999999999999999"} {
		if _, err := ParseHex(text); err == nil {
			t.Errorf("ParseHex(%q) gives no error", text)
		}
	}
}
