package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/liferender/liferender/"
	rank := func(path string) int {
		return slices.IndexFunc([]string{"cmd/", "frames", "seeds", "internal/"}, func(prefix string) bool {
			return strings.HasPrefix(strings.Replace(path, "palette", "internal/", 1), module+prefix)
		})
	}
	out, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if rank(imported) >= 0 && rank(imported) < rank(paths[0]) || imported == "log" && rank(paths[0]) > 0 {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}
