package patfile

import (
	"image"
	"slices"
	"strings"
	"testing"
)

const fading = "@RULE Fade\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n3,0,0,2\n"

func TestARuleTravelsWithItsPattern(t *testing.T) {
	const cells = "x = 3, y = 1, rule = Fade\nA.C!\n"
	commented := "#C " + strings.ReplaceAll(strings.TrimSpace(fading), "\n", "\n#C ") + "\n"
	for _, text := range []string{cells + "\n" + fading, commented + cells, "```\n" + cells + fading + "```\nthanks"} {
		p := mustRead(t, text, Options{})
		if p.Rule.States() != 4 || p.Population() != 2 || p.Cells.State(image.Pt(2, 0)) != 3 || len(p.Comments)+len(p.Warnings) > 0 {
			t.Errorf("got %v with %d cells, %q and %q from:\n%s", p.Rule, p.Population(), p.Comments, p.Warnings, text)
		}
		if saved := mustWrite(t, p, RLE); saved != cells+"\n"+fading {
			t.Errorf("it is saved as:\n%s", saved)
		}
		if saved := mustWrite(t, mustRead(t, mustWrite(t, p, Macrocell), Options{}), RLE); saved != cells+"\n"+fading {
			t.Errorf("by way of macrocell it is saved as:\n%s", saved)
		}
	}
	if _, err := Read(strings.NewReader(cells+fading+"0,1\n"), Options{}); err == nil || !strings.Contains(err.Error(), "line 9") {
		t.Errorf("a fault in the rule gives %v", err)
	}
}

func TestARuleIsSavedWithOneOpening(t *testing.T) {
	p := mustRead(t, "x = 1, y = 1, rule = Fade\nA!\n"+strings.ReplaceAll(fading, "\n", " \n"), Options{})
	if saved := mustWrite(t, p, RLE); strings.Count(saved, "@RULE") != 1 {
		t.Errorf("it is saved as:\n%s", saved)
	}
}

func TestAPasteKeepsItsRule(t *testing.T) {
	const text = "x = 3, y = 1, rule = Fade\nA.C!\n" + fading
	for _, paste := range []string{
		"> " + strings.ReplaceAll(text, "\n", "\n> "), "  " + strings.ReplaceAll(text, "\n", "\n  "),
		"~~~\n" + text + "~~~\nEnjoy", "[code]" + text + "[/code]\nEnjoy",
		text + "```\nEnjoy", strings.Replace(text, "@RULE", "```\n@RULE", 1) + "```\nEnjoy",
		strings.Replace(text, "@TABLE", "~~~ Try ```A.C!``` ~~~\n@TABLE", 1),
	} {
		if p, err := Read(strings.NewReader(paste), Options{}); err != nil || p.Rule.States() != 4 || len(p.Warnings) > 0 {
			t.Errorf("%q: got %+v, %v", paste, p, err)
		}
	}
}

func TestMarksAreKeptWhereTheyCanBe(t *testing.T) {
	const text = "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n"
	p := mustRead(t, text, Options{})
	if again := mustRead(t, mustWrite(t, p, Macrocell), Options{}); mustWrite(t, p, RLE) != text || !again.Cells.Equal(p.Cells) || p.Population() != 3 {
		t.Errorf("%d live cells are saved as:\n%s", p.Population(), mustWrite(t, p, RLE))
	}
	if got := mustWrite(t, p, Plaintext); got != "O.O.O.\n" {
		t.Errorf("its plaintext is %q", got)
	}
	if bare := mustRead(t, text, Options{Rule: "Life"}); len(bare.Warnings) != 1 || len(bare.Notes) != 1 || bare.HighestState() != 1 {
		t.Errorf("under Life it has the warnings %q and the notes %q", bare.Warnings, bare.Notes)
	}
}

func TestAScriptGetsOneNote(t *testing.T) {
	for comments, want := range map[string][]string{
		"#C [[ ZOOM 4 ]]\n#C [[ THEME Blues ]]\n": {"the LifeViewer script in the comments is ignored"},
		"#C see [[ Glider ]] and [[LWSS]]\n":      nil,
		"#C [[ ZOOM 4 PASTE 3o! 0 0 ]]\n":         nil, // but a warning
	} {
		if p := mustRead(t, comments+"x = 1, y = 1\no!", Options{}); !slices.Equal(p.Notes, want) {
			t.Errorf("%q gives the notes %q", comments, p.Notes)
		}
	}
}

func TestRowsOfAPictureMayBeginWithAHash(t *testing.T) {
	if p := mustRead(t, "# a beacon\n##..\n#\n...#\n..##\n", Options{}); p.Cells.Live.String() != "OO../O.../...O/..OO" || len(p.Comments) != 1 {
		t.Errorf("got %v and the comments %q", &p.Cells.Live, p.Comments)
	}
}
