package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/liferender/liferender/seeds"
)

// seedReport is the JSON of info. What an undecided seed lacks is null.
type seedReport struct {
	Name        string   `json:"name"`
	Author      string   `json:"author"`
	Comments    []string `json:"comments"`
	Format      string   `json:"format"`
	Rule        string   `json:"rule"`
	States      []string `json:"states,omitempty"`
	Width       int      `json:"width"`
	Height      int      `json:"height"`
	Population  int      `json:"population"`
	Fate        string   `json:"fate"`
	SettlesAt   *int     `json:"settles_at"`
	Period      *int     `json:"period"`
	DX          *int     `json:"dx"`
	DY          *int     `json:"dy"`
	Escapes     *int     `json:"escapes"`
	Generations int      `json:"generations"`
}

func info(ctx context.Context, j *job) error {
	subject, err := j.readSubject(ctx)
	if err != nil {
		return err
	}
	ctx, bar := j.newProgress(ctx)
	fate, err := subject.Seed.Fate(ctx, seeds.FateOptions{Generations: j.Generations, MaxMemory: j.Options.MaxMemory})
	if bar.clear(); err != nil {
		return err
	}
	about := subject.Seed.Info()
	r := seedReport{
		Name: cmp.Or(about.Name, j.Name()), Author: about.Author, Comments: append([]string{}, about.Comments...),
		Format: about.Source, Rule: about.Rule, States: about.States,
		Width: about.Bounds.Dx(), Height: about.Bounds.Dy(), Population: about.Population,
		Fate: fate.Outcome.String(), Generations: fate.Generations,
	}
	if fate.Outcome != seeds.OutcomeUndecided {
		r.SettlesAt, r.Period, r.DX, r.DY, r.Escapes = &fate.SettlesAt, &fate.Period, &fate.Shift.X, &fate.Shift.Y, &fate.Escapes
	}
	if j.JSON {
		return printJSON(r)
	}

	var b strings.Builder
	row := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%-11s %s\n", label, oneLine(value))
		}
	}
	row("name", r.Name)
	row("author", r.Author)
	row("format", r.Format)
	row("rule", r.Rule)
	for state, name := range r.States {
		row(fmt.Sprint("state ", state), name)
	}
	row("size", fmt.Sprintf("%dx%d", r.Width, r.Height))
	if r.Population == math.MaxInt {
		row("population", fmt.Sprint("at least ", r.Population))
	} else {
		row("population", fmt.Sprint(r.Population))
	}
	row("fate", describe(fate))
	for _, comment := range r.Comments {
		row("comment", comment)
	}
	_, err = os.Stdout.WriteString(b.String())
	return err
}

func printJSON[T any](value T) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func describe(f seeds.Fate) string {
	since := ""
	if f.SettlesAt > 0 {
		since = fmt.Sprintf(" from generation %d", f.SettlesAt)
	}
	switch f.Outcome {
	case seeds.OutcomeDies:
		return fmt.Sprintf("dies at generation %d", f.SettlesAt)
	case seeds.OutcomeStill:
		return "still life" + since
	case seeds.OutcomeOscillator:
		return fmt.Sprintf("oscillator of period %d%s", f.Period, since)
	case seeds.OutcomeSpaceship:
		return fmt.Sprintf("spaceship of period %d and displacement %d,%d%s", f.Period, f.Shift.X, f.Shift.Y, since)
	case seeds.OutcomeSettles:
		return fmt.Sprintf("settles at generation %d, with period %d, apart from %s", f.SettlesAt, f.Period, plural(f.Escapes, "escaping spaceship"))
	}
	text := "undecided after " + plural(f.Generations, "generation")
	if f.Growth > 0 {
		text += fmt.Sprintf("; it gains %s every %d", plural(f.Growth, "cell"), f.Period)
	}
	return text
}
