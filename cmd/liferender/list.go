package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/liferender/liferender/frames"
	"github.com/liferender/liferender/internal/font"
	"github.com/liferender/liferender/internal/library"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/suggest"
	"github.com/liferender/liferender/internal/usage"
	"github.com/liferender/liferender/palette"
)

func listCommand() command {
	return command{
		name: "list", arguments: "KIND", summary: "patterns, palettes, fonts, rules or targets",
		runWords: list,
		examples: []string{"liferender list patterns", "liferender list palettes"},
	}
}

func listKinds() []string { return []string{"patterns", "palettes", "fonts", "rules", "targets"} }

func list(words []string) error {
	choose := "choose " + strings.Join(listKinds(), ", ")
	if len(words) != 1 {
		return usage.Errorf("", "list takes one word; %s", choose)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(columns ...string) { fmt.Fprintln(table, strings.Join(columns, "\t")) }
	switch words[0] {
	case "patterns":
		for _, p := range library.All() {
			row(p.Name, p.Description)
		}
	case "palettes":
		for _, name := range palette.Names() {
			p, err := palette.Parse(name)
			if err != nil {
				return err
			}
			row(name, swatch(p)+p.Description())
		}
	case "fonts":
		for _, f := range font.Builtin() {
			row(f.Name, f.Description)
		}
	case "rules":
		for _, r := range rule.Named() {
			row(r.Name, fmt.Sprint(r.Rule), r.Description)
		}
	case "targets":
		for _, t := range frames.Targets() {
			row(t.String(), t.Description())
		}
	default:
		return usage.Errorf("", "there is no list of %q; %s", words[0], suggest.Hint(words[0], listKinds(), choose))
	}
	return table.Flush()
}

// swatch shows a palette from newborn to oldest on its background, if standard
// output takes colour.
func swatch(p palette.Palette) string {
	const steps = 16
	if !isTerminal(os.Stdout) || os.Getenv("NO_COLOR") != "" {
		return ""
	}
	page := p.Background()
	text := fmt.Sprintf("\x1b[48;2;%d;%d;%dm ", page.R, page.G, page.B)
	for i := range steps {
		c := p.At(float64(i) / (steps - 1))
		text += fmt.Sprintf("\x1b[38;2;%d;%d;%dm■", c.R, c.G, c.B)
	}
	return text + " \x1b[0m  "
}
