package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

func TestEveryKeyIsInAKeptRecipe(t *testing.T) {
	paths, _ := filepath.Glob("testdata/compat_*.txtar")
	var kept strings.Builder
	for _, path := range paths {
		script, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		kept.Write(script)
	}
	for _, s := range settings.All() {
		if !s.Local && !strings.Contains(kept.String(), "\n"+s.Name+" = ") {
			t.Errorf("no compat script has a recipe with %s", s.Name)
		}
	}
}
