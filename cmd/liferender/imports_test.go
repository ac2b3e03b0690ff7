package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// ranks is the table in docs/architecture.md, from the bottom. A name stands for
// that package and those in its folder. It may import those, and lower ranks.
var ranks = [][]string{
	{"internal/base"},
	{"internal/cells", "internal/raster", "palette"},
	{"internal/rule"},
	{"internal/pattern"},
	{"internal/engine"},
	{"internal/source"},
	{"internal/codec", "internal/survey"},
	{"internal/script"},
	{"internal/layout", "internal/sound"},
	{"internal/direct", "internal/render"},
	{"internal/fit"},
	{"seeds"},
	{"frames"},
	{"cmd/liferender", "examples", "internal/tools"},
}

func rankOf(path string) (rank int, group string) {
	for rank, groups := range ranks {
		if i := slices.IndexFunc(groups, func(g string) bool { return strings.HasPrefix(path+"/", g+"/") }); i >= 0 {
			return rank, groups[i]
		}
	}
	return -1, ""
}

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/liferender/liferender/"
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		rank, group := rankOf(importer)
		if rank < 0 {
			t.Errorf("%s has no rank", importer)
		}
		for _, path := range paths[1:] {
			imported, ours := strings.CutPrefix(path, module)
			if r, g := rankOf(imported); ours && r >= rank && g != group || path == "log" && rank < len(ranks)-1 {
				t.Errorf("%s imports %s", importer, imported)
			}
		}
	}
}
