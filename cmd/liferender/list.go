package main

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/palette"
)

func listCommand() command {
	return command{
		name: "list", arguments: "KIND", summary: "patterns, palettes, fonts, rules, targets or occasions",
		runWords: list,
		examples: []string{"liferender list patterns", "liferender list palettes"},
	}
}

func listKinds() []string {
	return []string{"patterns", "palettes", "fonts", "rules", "targets", "occasions"}
}

func list(words []string) error {
	choose := "choose " + strings.Join(listKinds(), ", ")
	if len(words) != 1 {
		return fault.Errorf("", "list takes one word; %s", choose)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	row := func(columns ...string) { fmt.Fprintln(table, strings.Join(columns, "\t")) }
	switch words[0] {
	case "patterns":
		described("seed", row)
	case "palettes":
		described("palette", func(columns ...string) { row(columns[0], swatch(columns[0])+columns[1]) })
	case "fonts":
		described("font", row)
	case "rules":
		for _, r := range rule.Named() {
			row(r.Name, fmt.Sprint(r.Rule), r.Description)
		}
	case "targets":
		described("for", row)
	case "occasions":
		described("occasion", row)
	default:
		return fault.Errorf("", "there is no list of %q; %s", words[0], suggest.Hint(words[0], listKinds(), choose))
	}
	return table.Flush()
}

// described gives a row for each choice of a setting: its name and description.
func described(name string, row func(columns ...string)) {
	s, _ := settings.Find(name)
	descriptions := s.Descriptions()
	for _, choice := range s.Choices() {
		row(choice, descriptions[choice])
	}
}

// swatch shows a palette from newborn to oldest on its background, if standard
// output takes colour.
func swatch(name string) string {
	const steps = 16
	p, err := palette.Parse(name)
	if err != nil || !isTerminal(os.Stdout) || os.Getenv("NO_COLOR") != "" {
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
