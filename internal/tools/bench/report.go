package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/liferender/liferender/internal/base/bytesize"
)

// markdown returns the section's table, with a row for each outcome.
func (s section) markdown(outcomes []outcome) string {
	var b strings.Builder
	row := func(cells []string) { fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | ")) }
	head := []string{"Name", "Workload", s.a, "Memory", "Files"}
	if s.b != "" {
		head = append(head, s.b, "Memory", "Files")
	}
	head = append(head, "Result", "Target")

	fmt.Fprintf(&b, "## %s\n\n", s.title)
	row(head)
	b.WriteString(strings.Repeat("|---", len(head)) + "|\n")
	for _, o := range outcomes {
		row(o.cells(len(head)))
	}
	return b.String()
}

func (o outcome) cells(columns int) []string {
	w := o.workload
	cells := []string{w.name, w.about}
	if o.err != nil {
		state := "**failed**"
		if errors.Is(o.err, errMissing) {
			state = "skipped"
		}
		reason, _, _ := strings.Cut(o.err.Error(), "\n")
		cells = append(cells, make([]string, columns-len(cells))...)
		cells[columns-2] = state + ": " + reason
		return cells
	}
	if w.census > 0 {
		cells[1] += fmt.Sprintf("; both reach %d cells", o.population)
	}
	cells = append(cells, o.a.cells()...)
	if w.b != "" {
		cells = append(cells, o.b.cells()...)
	}
	var figures, targets []string
	for _, g := range w.goals {
		figure, target, met := g.judge(o.a, o.b)
		if !met {
			figure = "**missed: " + figure + "**"
		}
		figures, targets = append(figures, figure), append(targets, target)
	}
	return append(cells, strings.Join(figures, ", "), strings.Join(targets, ", "))
}

func (s sample) cells() []string {
	bytes := func(n int64) string {
		if n == 0 {
			return "-"
		}
		return bytesize.Format(n)
	}
	return []string{formatSeconds(s.time.Seconds()), bytes(s.memory), bytes(s.size)}
}
