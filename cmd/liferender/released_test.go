package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// TestNothingReleasedIsLost wants all that testdata/released.golden names: commands,
// flags, their words, JSON fields and routes. A release appends its new names to
// that file with -update; no line is ever taken out.
func TestNothingReleasedIsLost(t *testing.T) {
	const path = "testdata/released.golden"
	kept, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	offered := slices.Concat(offeredFlags(), offeredInSource(t))
	released := slices.Collect(strings.Lines(string(kept)))
	for _, name := range released {
		if !slices.Contains(offered, strings.TrimSpace(name)) {
			t.Errorf("lost: %s", name)
		}
	}
	if !*update {
		if len(released) < 400 {
			t.Errorf("found only %d released names", len(released))
		}
		return
	}
	for _, name := range offered {
		if !slices.Contains(released, name+"\n") {
			kept = append(kept, name+"\n"...)
		}
	}
	if err := os.WriteFile(path, kept, 0o666); err != nil {
		t.Fatal(err)
	}
}

func offeredFlags() (names []string) {
	for _, c := range commands() {
		names = append(names, "command "+c.name)
		for _, s := range settings.Of(c.settings) {
			names = append(names, "flag "+c.name+" --"+s.Name)
			if s.Short != "" {
				names = append(names, "flag "+c.name+" -"+s.Short)
			}
		}
	}
	for _, kind := range listKinds() {
		names = append(names, "command list "+kind)
	}
	for _, s := range settings.All() {
		if s.Choices != nil {
			for _, word := range s.Choices() {
				names = append(names, "word --"+s.Name+" "+word)
			}
		}
	}
	return names
}

// offeredInSource reads the source, since the types behind the JSON are not exported.
func offeredInSource(t *testing.T) (names []string) {
	paths, _ := filepath.Glob("*.go")
	studio, _ := filepath.Glob("internal/studio/*.go")
	for _, path := range append(paths, studio...) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		typeName, route := "", regexp.MustCompile(`^"(GET|POST) /.*"$`)
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.TypeSpec:
				typeName = node.Name.Name
			case *ast.BasicLit:
				if route.MatchString(node.Value) {
					names = append(names, "route "+strings.Trim(node.Value, `"`))
				} else if tag, ok := reflect.StructTag(strings.Trim(node.Value, "`")).Lookup("json"); ok {
					field, _, _ := strings.Cut(tag, ",")
					names = append(names, "json "+typeName+" "+field)
				}
			}
		}
	}
	return names
}
