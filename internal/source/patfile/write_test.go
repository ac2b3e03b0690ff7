package patfile

import (
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

func mustWrite(tb testing.TB, p *pattern.Pattern, f Format) string {
	tb.Helper()
	var text strings.Builder
	if err := Write(&text, p, f); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

// soup fills a box, or as much of it as is on the board, with runs of every state.
func soup(tb testing.TB, random *rand.Rand, ruleText string, box image.Rectangle, longestRun int) *pattern.Pattern {
	tb.Helper()
	r, board, err := rule.Parse(ruleText)
	if err != nil {
		tb.Fatal(err)
	}
	p := &pattern.Pattern{Cells: new(cells.Field), Box: box.Intersect(board.Rect()), Rule: r, Board: board}
	for y := p.Box.Min.Y; y < p.Box.Max.Y; y++ {
		for x := p.Box.Min.X; x < p.Box.Max.X; {
			n, state := min(1+random.IntN(longestRun), p.Box.Max.X-x), random.IntN(2)
			if state == 1 && random.IntN(3) == 0 {
				state = 1 + random.IntN(r.States()-1)
			}
			p.Cells.AddRun(image.Pt(x, y), n, uint8(state))
			x += n
		}
	}
	return p
}

func TestWrittenText(t *testing.T) {
	p := mustRead(t, "#CXRLE Pos=-1,4 Gen=9\n#N Glider\n#O Ann\n#C Small.\nx = 3, y = 3, rule = HighLife\nbo$2bo$3o!", Options{})
	for format, want := range map[Format]string{
		RLE:       "#CXRLE Pos=-1,4 Gen=9\n#N Glider\n#O Ann\n#C Small.\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
		Plaintext: "!Name: Glider\n!Author: Ann\n! Small.\n!Rule: B36/S23\n.O.\n..O\nOOO\n",
		Life105:   "#Life 1.05\n#D Name: Glider\n#D Author: Ann\n#D Small.\n#R 23/36\n#P -1 4\n.*\n..*\n***\n",
		Life106:   "#Life 1.06\n#R B36/S23\n0 4\n1 5\n-1 6\n0 6\n1 6\n",
		Hex:       "8f:3\n",
	} {
		if got := mustWrite(t, p, format); got != want {
			t.Errorf("%v: got\n%swant\n%s", format, got, want)
		}
	}
}

func TestHexRoundTrip(t *testing.T) {
	for _, text := range []string{"77762a25d5ca2a17777:15", "1:1", "100:4", "8:70"} {
		p, err := ParseHex(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := mustWrite(t, p, Hex); got != text+"\n" {
			t.Errorf("%s is written as %s", text, got)
		}
	}
}

// checkRoundTrip writes p in each format that can hold it, and checks that all
// which the format keeps is read back.
func checkRoundTrip(t *testing.T, p *pattern.Pattern) {
	t.Helper()
	for _, format := range []Format{RLE, Plaintext, Life105, Life106, Hex, Macrocell} {
		p := p
		if !format.KeepsStates() {
			if table := p.Rule.Table(); table != nil && table.Text != "" {
				continue // it names the table, which then needs its file
			}
			p = p.Bare()
		}
		var text strings.Builder
		if err := Write(&text, p, format); err != nil {
			if format == RLE || format == Macrocell || text.Len() > 0 {
				t.Fatalf("%v: %v, after %d bytes", format, err, text.Len())
			}
			continue
		}
		got := flat(t, mustRead(t, text.String(), Options{}))
		if format == Hex || format == Plaintext && !p.Board.Finite() {
			got.Cells = got.Cells.Moved(p.Cells.Bounds().Min.Sub(got.Cells.Bounds().Min))
		}
		switch {
		case !got.Cells.Equal(p.Cells):
			t.Fatalf("%v: got %v at %v, want %v at %v", format, &got.Cells.Live, got.Cells.Bounds(), &p.Cells.Live, p.Cells.Bounds())
		case format != Hex && (got.Rule.String() != p.Rule.String() || got.Board != p.Board):
			t.Fatalf("%v: got %v%v, want %v%v", format, got.Rule, got.Board, p.Rule, p.Board)
		case (format == RLE || format == Macrocell) && got.Generation != p.Generation, len(got.Warnings) > 0:
			t.Fatalf("%v: got generation %d and warnings %q, want %d and none", format, got.Generation, got.Warnings, p.Generation)
		}
	}
}

// worlds has a rule of each family and a board of each kind.
var worlds = []string{
	"B3/S23", "B36/S23:T90,71", "B2/S013V:P81,60", "B2/S34H:K80*+1,61", "B2-a/S12:C75,70", "B3/S2-i34q:S77",
	"B3/S23:T90+7,40", "B3/S23:T0,41", "B3/S23:P41,0", "B026/S1", "B0123478/S34678:T80,80",
	"345/2/4", "/2/3:T71,90-3", "12/34/3H", "24w/2-a3-a4-a/256:K70,71*", "MAPYICAAA", "MAPARYXfhZofugWaH7oaIDogB/5",
}

func TestRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, world := range append([]string{"WireWorld:T80,80", "LifeSuper", "W30", "R5,C4,S2-9,B7,NC"}, worlds...) {
		for _, longestRun := range []int{1, 5, 200} {
			at := image.Pt(random.IntN(60)-30, random.IntN(60)-30)
			p := soup(t, random, world, image.Rect(0, 0, 200, 70).Add(at), longestRun)
			p.Generation, p.Cells = random.Int64N(1<<40), p.Cells.Counting(p.Rule.Living())
			checkRoundTrip(t, p)
			for line := range strings.Lines(mustWrite(t, p, RLE)) {
				if len(line) > lineWidth+1 && !strings.HasPrefix(line, "x = ") {
					t.Fatalf("%s: the line %q is too long", world, line)
				}
			}
		}
	}
	checkRoundTrip(t, &pattern.Pattern{Cells: new(cells.Field)})
	far := image.Pt(cells.MaxCoordinate, cells.MaxCoordinate)
	checkRoundTrip(t, &pattern.Pattern{Cells: cells.FieldOf(cells.Of(far, far.Mul(-1)))})
}

// mischief is text that would change a pattern if it escaped from a comment.
var mischief = []string{
	"a\nx = 1, y = 1, rule = B2/S\r3o!", "Rule: B2/S", "XRLE Pos=9,9", "[[ PASTE 3o! ]]", "```\n3o!\n```",
	"\u2028OOO\x00\xff", strings.Repeat("é3o$", 9000), strings.Repeat("a word ", 50),
}

func TestCommentsStayComments(t *testing.T) {
	for _, text := range mischief {
		checkRoundTrip(t, &pattern.Pattern{Cells: cells.FieldOf(cells.Picture(glider)), Name: text, Author: text, Comments: []string{text}})
	}
}

func TestWrapped(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "one two": "one two", "one two three": "one two|three", "a.long.address b": "a.long.address|b",
		"a a.long.address": "a|a.long.address", " a.long.address": " a.long.address",
	} {
		if got := strings.Join(wrapped(text, 8), "|"); got != want {
			t.Errorf("wrapped(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWriteRefusesWhatAFormatCannotHold(t *testing.T) {
	for _, c := range []struct {
		text   string
		format Format
		want   string
	}{
		{"x = 2, y = 1, rule = /2/3\nAB!", Life106, "states above 1"},
		{"o100000$100000bo!", Plaintext, "100001x100001 cells is too large"},
		{"o999999999999$999999999999bo!", Hex, "too large"},
		{"x = 0, y = 0\n!", Hex, "no live cells"},
		{"3o!", MCell, "not written"},
	} {
		var text strings.Builder
		if err := Write(&text, mustRead(t, c.text, Options{}), c.format); err == nil || !strings.Contains(err.Error(), c.want) || text.Len() > 0 {
			t.Errorf("%q as %v: got the error %v after %d bytes, want %q", c.text, c.format, err, text.Len(), c.want)
		}
	}
}

func TestWriteReportsAFailingWriter(t *testing.T) {
	r, w := io.Pipe()
	r.Close()
	if err := Write(w, mustRead(t, "3o!", Options{}), RLE); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for text := range gliders {
		f.Add(text, "")
		f.Add(text, "345/2/4:T9,8")
	}
	for text := range refusals {
		f.Add(text, "")
	}
	f.Add("[M2]", "\xf3")
	f.Add("x = 2, y = 1, rule = R\nAB!\n@RULE R\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0,1,0,2\n", "")
	paths, _ := filepath.Glob("testdata/cases/*")
	for _, path := range paths {
		if filepath.Ext(path) != ".want" {
			f.Add(fileText(f, path), "")
		}
	}
	f.Fuzz(func(t *testing.T, text, override string) {
		p, err := Read(strings.NewReader(text), Options{MaxMemory: 1 << 18, Rule: override})
		if err != nil {
			if message := err.Error(); message != printable(message) {
				t.Fatalf("the error is not one plain line: %q", message)
			}
			return
		}
		if !p.Bounds().In(p.Box) || !p.Box.In(p.Board.Rect()) {
			t.Fatalf("cells in %v, the box %v and the board %v do not nest", p.Bounds(), p.Box, p.Board)
		}
		// Pictures just under the limit would slow the search to a crawl.
		box := wholeBoard(p.Box, p.Board)
		if area := float64(box.Dx()) * float64(box.Dy()); p.Tree == nil && (area < 1e5 || area > maxPictureCells) {
			checkRoundTrip(t, p)
		}
	})
}

func BenchmarkRLE(b *testing.B) {
	for _, name := range []string{"life", "star-wars"} {
		p := soup(b, rand.New(rand.NewPCG(1, 1)), name, image.Rect(0, 0, 2048, 2048), 1)
		text := mustWrite(b, p, RLE)
		b.Run("read/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustRead(b, text, Options{})
			}
		})
		b.Run("write/"+name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustWrite(b, p, RLE)
			}
		})
	}
}
