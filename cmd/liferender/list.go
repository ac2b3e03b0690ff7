package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/palette"
)

func list(kind string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if kind == "rules" {
		for _, r := range rule.Named() {
			fmt.Fprintf(table, "%s\t%s\t%s\n", r.Name, r.Rule, r.Description)
		}
		return table.Flush()
	}
	s, _ := settings.Find(map[string]string{"patterns": "seed", "palettes": "palette", "fonts": "font", "targets": "for", "occasions": "occasion"}[kind])
	descriptions := s.Descriptions()
	for _, choice := range s.Choices() {
		if kind == "palettes" {
			descriptions[choice] = swatch(choice) + descriptions[choice]
		}
		fmt.Fprintf(table, "%s\t%s\n", choice, descriptions[choice])
	}
	return table.Flush()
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
