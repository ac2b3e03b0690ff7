package rulefile

import (
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// among returns a finder that has only some files, in the folders a and b.
func among(files map[string]string) Finder {
	return Finder{Folders: []string{"a", "b"}, Open: func(path string) (io.ReadCloser, error) {
		text, ok := files[filepath.ToSlash(path)]
		if !ok {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(text)), nil
	}}
}

func given(text string) (rule.Rule, error) {
	r, _, err := among(map[string]string{"Mine.rule": text}).Given("Mine.rule")
	return r, err
}

func table(states int, neighbourhood, symmetries string, lines ...string) string {
	return fmt.Sprintf("@RULE Mine\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n%s\n", states, neighbourhood, symmetries, strings.Join(lines, "\n"))
}

// northTree gives each cell the state of that to its north.
const northTree = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 4\n4 5 5\n5 6 7\n"

var transitions = []struct {
	text string
	in   lookup.Inputs
	want uint8
}{
	{table(3, "vonNeumann", "none", "0,1,0,0,0,2"), lookup.Inputs{0, 1}, 2},
	{table(3, "vonNeumann", "none", "0,1,0,0,0,2"), lookup.Inputs{1, 0, 1}, 1},
	{table(3, "vonNeumann", "rotate4", "012002 # no commas"), lookup.Inputs{0, 2, 0, 0, 1}, 2},
	{table(3, "vonNeumann", "rotate4", "0 1 2 0 0 2 9 9"), lookup.Inputs{0, 2, 1}, 0},
	{table(3, "vonNeumann", "reflect_horizontal", "0,1,2,0,0,2"), lookup.Inputs{0, 1, 0, 0, 2}, 2},
	{table(3, "Moore", "permute", "0,1,2,0,0,0,0,0,0,1"), lookup.Inputs{0, 0, 0, 2, 0, 0, 0, 1}, 1},
	{table(3, "hexagonal", "rotate3", "0,1,0,0,0,0,0,1"), lookup.Inputs{0, 0, 0, 1}, 1},
	{table(3, "hexagonal", "rotate3", "0,1,0,0,0,0,0,1"), lookup.Inputs{0, 0, 1}, 0},
	{table(3, "oneDimensional", "reflect", "0,1,0,2"), lookup.Inputs{0, 0, 1}, 2},
	{table(4, "oneDimensional", "none", "var a={1}", "var a = {a, 2,3}", "0,a,a,a"), lookup.Inputs{0, 3, 3}, 3},
	{table(4, "oneDimensional", "none", "var a={1,2}", "0,a,a,3"), lookup.Inputs{0, 1, 2}, 0},
	{"\ufeff" + strings.ReplaceAll(table(2, "oneDimensional", "none", "1,0,0,0"), "\n", " \r\n"), lookup.Inputs{1}, 0},
	{"@RULE Mine\n@ICONS\nx\n@TREE\n" + northTree + "@TABLE\nbroken", lookup.Inputs{1}, 1},
	{"# legacy\n" + northTree, lookup.Inputs{0, 1, 1, 1, 1}, 0},
}

func TestTransitions(t *testing.T) {
	for _, c := range transitions {
		r, err := given(c.text)
		if err != nil {
			t.Fatalf("%v, reading:\n%s", err, c.text)
		}
		if got := r.Lookup().Next(&c.in); got != c.want {
			t.Errorf("%v becomes %d, want %d, under:\n%s", c.in, got, c.want, c.text)
		}
	}
}

var refusals = map[string]string{
	"@RULE Mine\n@COLORS\n1 2 3 4":                                            "no @TABLE or @TREE",
	"@RULE Mine\n@TABLE\n0,1,1,1":                                             "line 3: a table starts with n_states",
	table(257, "Moore", "none"):                                               "line 3: n_states must be from 2 to 256",
	table(2, "Margolus", "none"):                                              "line 4: \"margolus\" is no neighborhood",
	table(2, "vonNeumann", "rotate8"):                                         "line 5: \"rotate8\" is no symmetry",
	table(2, "oneDimensional", "none", "0,1,1"):                               "line 6: a transition takes 4 states",
	table(2, "oneDimensional", "none", "0,1,2,1"):                             "\"2\" is neither",
	table(2, "oneDimensional", "none", "0,{0,1},1,1"):                         "cannot hold a set",
	table(2, "oneDimensional", "none", "var a={0,1}", "0,1,1,a"):              "must also be one of the inputs",
	table(2, "oneDimensional", "none", "0,0,0,1"):                             "birth in empty space",
	table(9, "Moore", "permute", strings.Repeat("0,1,2,3,4,5,6,7,8,1\n", 99)): "line 18: with its symmetries",
	northTree[:len(northTree)-6]:                                              "has 8 nodes, but num_nodes is 9",
	strings.Replace(northTree, "5 6 7", "5 6 8", 1):                           "line 12: \"8\" is not an earlier node",
	strings.Replace(northTree, "1 1 1", "1 1 2", 1):                           "\"2\" is not one of the 2 states",
}

func TestRefusalsGiveTheLineAndCause(t *testing.T) {
	for text, want := range refusals {
		if _, err := given(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q, for:\n%.200s", err, want, text)
		}
	}
}

func TestWhereARuleIsFound(t *testing.T) {
	withStates := func(n int) string { return table(n, "Moore", "none") }
	f := among(map[string]string{"a/Mine.rule": withStates(3), "b/Mine.rule": withStates(4), "b/Old.tree": northTree, "b/x_y.rule": withStates(6), "b/Life.rule": withStates(7)})
	embedding := f
	embedding.Embedded = withStates(5)
	for _, c := range []struct {
		finder     Finder
		text, want string
	}{
		{f, "Mine", "Mine 3"}, {embedding, "Mine:T9,8", "Mine:T9,8 5"}, {f, "b/Mine.rule:P5", "Mine:P5,5 4"}, {f, "Old", "Old 2"},
		{f, "x/y", "x_y 6"}, {f, "Life", "B3/S23 2"}, {Finder{}, "wireworld", "WireWorld 4"},
	} {
		if r, b, err := c.finder.Given(c.text); err != nil || fmt.Sprint(r, b.String(), " ", r.States()) != c.want {
			t.Errorf("%s is %v%v with %d states (%v), want %s", c.text, r, b, r.States(), err, c.want)
		}
	}
	if _, _, err := f.Named("Yours"); err == nil || !strings.Contains(err.Error(), "no Yours.rule in a, b") && !strings.Contains(err.Error(), "in a or b") {
		t.Errorf("a rule that is nowhere gives %v", err)
	}
	if _, _, err := f.Named("b/Mine.rule"); err == nil {
		t.Error("a pattern file can name a path")
	}
}

func TestColoursAndNames(t *testing.T) {
	f := among(map[string]string{
		"a/Mine-x.rule":      "@RULE Mine-x\n@COLORS\n0 0 0 200 100 0 # a gradient\n3 1 2 3 blue\n9 1 1 1\n",
		"b/Mine-x.rule":      table(4, "Moore", "none") + "@COLORS\n1 9 9 9\n",
		"b/Mine-shared.rule": "@RULE Mine-shared\n@NAMES\n2 a  tail\n",
	})
	r, _, err := f.Named("Mine-x")
	if err != nil {
		t.Fatal(err)
	}
	colors, names := []color.NRGBA{{}, {0, 0, 0, 255}, {100, 50, 0, 255}, {1, 2, 3, 255}}, []string{"", "", "a tail", ""}
	if got := r.Style(); !slices.Equal(got.Colors, colors) || !slices.Equal(got.Names, names) {
		t.Errorf("got %v", got)
	}
}

func FuzzRuleFile(f *testing.F) {
	for _, c := range transitions {
		f.Add(c.text)
	}
	for text := range refusals {
		f.Add(text[:min(len(text), 200)])
	}
	for _, opening := range []string{"@RULE", "@rule Lower", "A note\n@RULE\tLate"} {
		f.Add(opening + "\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := given(text)
		if err != nil {
			if message := err.Error(); message != strings.Map(printable, message) {
				t.Fatalf("the error is not one plain line: %q", message)
			}
			return
		}
		again, _, err := Finder{Embedded: r.Table().Text}.Named(r.String())
		if err != nil {
			t.Fatalf("%v, reading what would be embedded:\n%s", err, r.Table().Text)
		}
		var in lookup.Inputs
		for i := range min(len(text), 200) {
			in[i%len(in)] = uint8(int(text[i]) % r.States())
			if next := r.Lookup().Next(&in); int(next) >= r.States() || again.Lookup().Next(&in) != next {
				t.Fatalf("%v becomes %d of %d states, and %d when embedded", in, next, r.States(), again.Lookup().Next(&in))
			}
		}
	})
}
