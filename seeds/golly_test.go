package seeds

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/base/testenv"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/engine/enginetest"
)

// agreeWithGolly compares a generation of a pattern file, in every state, with what bgolly
// makes of it. That has its rule files in a folder.
func agreeWithGolly(t *testing.T, path, algorithm, folder string, ours *RuleFiles, generations int64) {
	t.Helper()
	bgolly, theirs := testenv.Program(t, "bgolly"), filepath.Join(t.TempDir(), "out.rle")
	out, err := exec.Command(bgolly, "-q", "-q", "-a", algorithm, "-s", folder+"/", "-m", fmt.Sprint(generations), "-o", theirs, path).CombinedOutput()
	if err != nil {
		t.Fatalf("bgolly: %v: %s", err, out)
	}
	var fields []*cells.Field
	for file, later := range map[string]int64{path: generations, theirs: 0} {
		text, _ := os.ReadFile(file)
		s, err := Read(bytes.NewReader(text), ReadOptions{RuleFiles: ours})
		if err == nil {
			s, err = s.Advanced(t.Context(), later)
		}
		if err != nil {
			t.Fatal(err)
		}
		f := s.pattern().Cells
		fields = append(fields, f.Moved(f.Bounds().Min.Mul(-1)))
	}
	if !fields[0].Equal(fields[1]) || fields[0].Bounds().Empty() {
		t.Errorf("%s: the two differ, or are empty: %v and %v", path, fields[0].Occupied(), fields[1].Occupied())
	}
}

// soupFile writes a soup of all the states of a rule.
func soupFile(t *testing.T, rng *rand.Rand, folder, rule string) string {
	t.Helper()
	s, err := new(Seed).In(World{Rule: rule, RuleFiles: &RuleFiles{Folders: []string{folder}}})
	if err != nil {
		t.Fatal(err)
	}
	p := *s.pattern()
	p.Cells = enginetest.Soup(rng, image.Rect(0, 0, 30, 30), p.Rule.States()).Counting(p.Rule.Living())
	var text strings.Builder
	_ = wrap(&p).WriteRLE(&text)
	path, rle := filepath.Join(t.TempDir(), "soup.rle"), strings.SplitAfter(text.String(), "!")[0]
	if err := os.WriteFile(path, []byte(rle), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestRandomTablesAgreeWithGolly(t *testing.T) {
	rng, folder := rand.New(rand.NewPCG(1, 19)), t.TempDir()
	for _, kind := range []struct {
		name       string
		neighbours int
		symmetries string
	}{
		{"vonNeumann", 4, "none rotate4 rotate4reflect reflect_horizontal permute"},
		{"Moore", 8, "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute"},
		{"hexagonal", 6, "none rotate2 rotate3 rotate6 rotate6reflect permute"},
		{"oneDimensional", 2, "none reflect permute"},
	} {
		for symmetry := range strings.FieldsSeq(kind.symmetries) {
			name := kind.name + "-" + symmetry
			text := fmt.Sprintf("@RULE %s\n@TABLE\nn_states:4\nneighborhood:%s\nsymmetries:%s\nvar b={2,1}\nvar a={3,b}\n", name, kind.name, symmetry)
			for i := range kind.neighbours {
				text += fmt.Sprintf("var any%d={0,1,2,3}\n", i)
			}
			for range 10 {
				ring := []string{"a", "b"}
				for i := 2; i < kind.neighbours; i++ {
					ring = append(ring, []string{"0", fmt.Sprint("any", i)}[rng.IntN(2)])
				}
				rng.Shuffle(len(ring), func(i, j int) { ring[i], ring[j] = ring[j], ring[i] })
				text += fmt.Sprintf("%c,%s,%c\n", "001a"[rng.IntN(4)], strings.Join(ring, ","), "023ab"[rng.IntN(5)])
			}
			if err := os.WriteFile(filepath.Join(folder, name+".rule"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			agreeWithGolly(t, soupFile(t, rng, folder, name), "RuleLoader", folder, &RuleFiles{Folders: []string{folder}}, 3)
		}
	}
}

func TestEachFamilyAgreesWithGolly(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 19))
	rules := filepath.Join(testenv.GollyPattern(t, ".."), "Rules")
	for rule, algorithm := range map[string]string{
		"WireWorld": "RuleLoader", "Langtons-Ant": "RuleLoader", "LifeHistory:K30*,30": "RuleLoader", "Evoloop": "RuleLoader", "W110": "QuickLife",
		"R3,C0,M1,S9..18,B9..13,NC": "Larger than Life", "R4,C5,M0,S4..14,B6..9,NN:T40,33": "Larger than Life",
	} {
		// With no RuleFiles, the tables that are built in are used.
		agreeWithGolly(t, soupFile(t, rng, rules, rule), algorithm, rules, nil, 12)
	}
}
