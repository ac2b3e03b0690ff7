package patfile

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/engine/enginetest"
	"github.com/liferender/liferender/internal/pattern"
	"github.com/liferender/liferender/internal/rule"
)

// inGolly opens text in Golly, runs it to the given generation, and returns
// what Golly then saves, as macrocell since only that keeps the position.
func inGolly(t *testing.T, text string, r rule.Rule, generation int64) *pattern.Pattern {
	t.Helper()
	in, out := filepath.Join(t.TempDir(), "in"), filepath.Join(t.TempDir(), "out.mc")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	algorithm := "HashLife"
	if r.States() > 2 {
		algorithm = "Generations"
	}
	golly := exec.Command(testenv.Program(t, "bgolly"), "-a", algorithm, "-i", "1", "-m", strconv.FormatInt(generation, 10), "-o", out, in)
	if log, err := golly.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	return mustRead(t, fileText(t, out), Options{})
}

// checkInGolly checks that text is p in Golly, and evolves there as it does here.
func checkInGolly(t *testing.T, text string, p *pattern.Pattern, steps int64) {
	t.Helper()
	want := p.Cells
	for i := range steps {
		want = enginetest.Step(want, p.Rule, p.Board, p.Generation+i)
	}
	got := inGolly(t, text, p.Rule, p.Generation+steps)
	if got.Rule != p.Rule || got.Board != p.Board || got.Generation != p.Generation+steps {
		t.Errorf("Golly has %v%v at generation %d, want %v%v at %d", got.Rule, got.Board, got.Generation, p.Rule, p.Board, p.Generation+steps)
	}
	if !got.Cells.Equal(want) {
		t.Errorf("Golly has %v in %v, want %v in %v", &got.Cells.Live, got.Cells.Bounds(), &want.Live, want.Bounds())
	}
}

// Golly's hashing algorithms, the ones that save positions, cannot flash B0.
func runsInHashLife(r rule.Rule) bool { return !r.Next(0) || r.Next(rule.Arrangements-1) }

func TestGollyReopensWhatWeWrite(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, world := range worlds {
		p := soup(t, random, world, image.Rect(-7, 3, 100, 30), 2)
		if !runsInHashLife(p.Rule) {
			continue
		}
		t.Run(world, func(t *testing.T) {
			p.Name, p.Comments = mischief[0], mischief
			if p.Rule.States() == 2 && p.Board == (rule.Board{}) {
				checkInGolly(t, mustWrite(t, p, Life105), p, 0)
				checkInGolly(t, mustWrite(t, p, Life106), p, 0)
			}
			p.Generation = 5_000_000_001
			checkInGolly(t, mustWrite(t, p, RLE), p, 2)
			checkInGolly(t, mustWrite(t, p, Macrocell), p, 2)
		})
	}
}

func TestWePlaceCellsAsGollyDoes(t *testing.T) {
	texts := []string{"#Life 1.05\n#R 23/36\n#P -70 2\n.*\n.\n**\n#P 3 -4\n*\n", "#MCell\n#RULE 23/3\n#L .A$3A\n"}
	for _, board := range []string{"T10,9", "P11,8", "T0,9", "K10*,9"} {
		for _, size := range []string{"x = 3, y = 2", "x = 4, y = 5", "x = 0, y = 0", "x = 30, y = 2"} {
			texts = append(texts, size+", rule = B3/S23:"+board+"\nbo$3o!\n")
		}
	}
	for _, board := range []string{"10x9", "11x8"} {
		texts = append(texts, "#MCell\n#RULE 23/3\n#BOARD "+board+"\n#WRAP 1\n#L $..A$.3A\n")
	}
	for _, text := range texts {
		t.Run(text, func(t *testing.T) { checkInGolly(t, text, mustRead(t, text, Options{}), 0) })
	}
}

func TestWeReadRulesAsGollyDoes(t *testing.T) {
	rules := []string{
		"3/23", "B2ce3-ajk4w/S1c2-k5y6in7e", "MAPYICAAA", "MAPYICAAA/3", "MAPARYXfhZofugWaH7oaIDogB", "MAPARYXfhZofugWaH7oaIDogB/3",
		"B3/S23:K24*+2,24", "B3/S23:K24*+24,24", "B3/S23:K23*+1,24", "B3/S23:K24,24*+1", "B3/S23:T24-29,24",
	}
	// Between them, these tell every Hensel letter from every other.
	for _, half := range []string{"ceaiknj", "ceaiqry", "cekntqrw", "cakjtqyz"} {
		var counts strings.Builder
		for count, letters := range []string{1: "c", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz", "ceaiknjqry", "ceaikn", "e"} {
			for _, letter := range half {
				if strings.ContainsRune(letters, letter) {
					fmt.Fprintf(&counts, "%d%c", count, letter)
				}
			}
		}
		rules = append(rules, "B"+counts.String()+"/S")
	}
	_, body, _ := strings.Cut(mustWrite(t, soup(t, rand.New(rand.NewPCG(7, 8)), "Life", image.Rect(0, 0, 60, 60), 1), RLE), "\n")
	for _, text := range rules {
		t.Run(text, func(t *testing.T) {
			text := "x = 0, y = 0, rule = " + text + "\n" + body
			checkInGolly(t, text, mustRead(t, text, Options{}), 1)
		})
	}
}
