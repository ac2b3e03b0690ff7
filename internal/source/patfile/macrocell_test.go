package patfile

import (
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/pattern"
)

func flat(tb testing.TB, p *pattern.Pattern) *pattern.Pattern {
	tb.Helper()
	p, err := p.Flat(1 << 30)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// carpet is a file with a block in each 8x8 cells of a square of some level.
func carpet(rule string, level int) string {
	return "[M2]\n#R " + rule + "\n**$**$\n" + nodeChain(level, "%d %d %[2]d %[2]d %[2]d")
}

func TestAVastMacrocellStaysATree(t *testing.T) {
	p := mustRead(t, carpet("Life", 30), Options{MaxMemory: 1 << 20})
	box := image.Rect(-1<<29, 1-1<<29, 1<<29-6, 1<<29-5)
	if p.Tree == nil || p.Population() != 1<<56 || p.Box != box {
		t.Fatalf("got %d cells in %v", p.Population(), p.Box)
	}
	p.Move(image.Pt(3, -70))
	text := mustWrite(t, p, Macrocell)
	if again := mustRead(t, text, Options{}); len(text) > 10_000 || again.Population() != 1<<56 || again.Box != p.Box {
		t.Errorf("%d bytes give back %d cells in %v, want %v", len(text), again.Population(), again.Box, p.Box)
	}
	if err := Write(io.Discard, p, RLE); !errors.Is(err, fault.ErrMemory) || !strings.Contains(err.Error(), ".mc") {
		t.Errorf("as RLE: %v", err)
	}
}

func TestATreeIsWrittenInEveryFormat(t *testing.T) {
	for _, rule := range []string{"Life", "345/2/40"} {
		want := soup(t, rand.New(rand.NewPCG(9, 9)), rule, image.Rect(-9000, -7, 9000, 2), 30)
		tree := mustRead(t, mustWrite(t, want, Macrocell), Options{})
		if tree.Tree == nil || !mustRead(t, mustWrite(t, tree, RLE), Options{}).Cells.Equal(want.Cells) {
			t.Errorf("%s: got %d cells in %v, want %d in %v", rule, tree.Population(), tree.Bounds(), want.Population(), want.Bounds())
		}
	}
}

func TestAVastMacrocellIsCutToItsBoard(t *testing.T) {
	p := mustRead(t, carpet("Life:T128,127", 50), Options{})
	if p.Tree != nil || p.Population() != 4*16*16 || len(p.Warnings) != 1 {
		t.Errorf("got %d cells, and the warnings %q", p.Population(), p.Warnings)
	}
}

func FuzzMacrocell(f *testing.F) {
	for _, text := range []string{carpet("Life", 12), carpet("Life:T99,70", 9), carpet("B0/S8", 61), "[M2]\n#R /2/9\n1 0 8 1 3\n2 1 0 0 1\n3 2 2 0 0\n4 0 3 3 0\n5 4 0 0 4"} {
		f.Add(strings.TrimPrefix(text, "[M2]\n"))
	}
	f.Fuzz(func(t *testing.T, body string) {
		const limit = 4 << 20
		p, err := Read(strings.NewReader("[M2]\n"+body), Options{MaxMemory: limit})
		if err != nil {
			return
		}
		var text strings.Builder
		if err := WriteWithin(&text, p, Macrocell, limit); errors.Is(err, fault.ErrMemory) {
			return
		}
		again := mustRead(t, text.String(), Options{})
		if again.Population() != p.Population() || again.Bounds() != p.Bounds() || again.Rule != p.Rule || !again.Cells.Equal(p.Cells) {
			t.Fatalf("%d cells in %v come back as %d in %v", p.Population(), p.Bounds(), again.Population(), again.Bounds())
		}
	})
}
