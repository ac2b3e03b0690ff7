package main

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// TestNothingReleasedIsLost wants all that a script may have taken from a release's
// manual, as testdata/released.golden names it: commands, flags, their words and the
// fields of --json. A release appends its new names with -update. A line is taken
// out only with its upgrade step in docs/changelog.md.
func TestNothingReleasedIsLost(t *testing.T) {
	const path = "testdata/released.golden"
	kept, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	offered := slices.Concat(offeredFlags(), offeredJSON())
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
		for _, word := range c.words {
			names = append(names, "command "+c.name+" "+word)
		}
		for _, s := range settings.Of(c.settings) {
			names = append(names, "flag "+c.name+" --"+s.Name)
			if s.Short != "" {
				names = append(names, "flag "+c.name+" -"+s.Short)
			}
		}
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

func offeredJSON() (names []string) {
	for command, report := range map[string]reflect.Type{"info": reflect.TypeFor[seedReport](), "explore": reflect.TypeFor[findReport]()} {
		for _, field := range reflect.VisibleFields(report) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				names = append(names, "json "+command+" "+name)
			}
		}
	}
	slices.Sort(names)
	return names
}
