package main

import (
	"fmt"
	"maps"
	"math"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/seeds"
)

// findReport is an item of the JSON of explore. What a run lacks is null.
type findReport struct {
	Args          []string `json:"args"`
	Command       string   `json:"command"`
	SettlesAt     *int     `json:"settles_at"`
	Period        *int     `json:"period"`
	SymmetricFrom *int     `json:"symmetric_from"`
	Generations   int      `json:"generations"`
	Population    int      `json:"final_population"`
	Activity      float64  `json:"activity"`
}

// renderFollows is a number of generations within which a render with no length
// is sure to find the ending of a run, and so to show all of it.
const renderFollows = 4000

func (j *job) reportFind(f seeds.Find, seed settings.Values, o seeds.ExploreOptions) findReport {
	values := maps.Clone(seed)
	values.Set("board", fmt.Sprintf("%dx%d", f.Board.X, f.Board.Y))
	values.Set("at", fmt.Sprintf("%d,%d", f.At.X, f.At.Y))
	if o.Wrap {
		values.Set("wrap", "true")
	}
	if o.Soups > 0 {
		values.Set("random-seed", strconv.FormatUint(f.RandomSeed, 10))
	}
	r := findReport{Args: values.Args(), Generations: f.Generations, Population: f.Population, Activity: math.Round(100*f.Activity) / 100}
	if f.Period > 0 {
		r.SettlesAt, r.Period = &f.SettlesAt, &f.Period
	}
	if f.SymmetricFrom >= 0 {
		r.SymmetricFrom = &f.SymmetricFrom
	}
	// Left to itself, a render also skips a lead-in that is short beside its loop.
	if f.Period == 0 || f.Generations > renderFollows || f.SettlesAt > 0 && f.SettlesAt <= max(f.Period, 2) {
		values.Set("frames", strconv.Itoa(f.Generations+1))
	}
	if j.Values.Has("palette") {
		values["palette"] = j.Values["palette"]
	}
	r.Command = values.Command()
	return r
}

func printFinds(reports []findReport) error {
	if len(reports) == 0 {
		return nil
	}
	const row = "%4s  %7s  %6s  %9s  %5s  %s\n"
	figure := func(n *int) string {
		if n == nil {
			return "-"
		}
		return strconv.Itoa(*n)
	}
	var b strings.Builder
	fmt.Fprintf(&b, row, "rank", "settles", "period", "symmetric", "cells", "command")
	for i, r := range reports {
		fmt.Fprintf(&b, row, strconv.Itoa(i+1), figure(r.SettlesAt), figure(r.Period), figure(r.SymmetricFrom), figure(&r.Population), escaped(r.Command))
	}
	_, err := os.Stdout.WriteString(b.String())
	return err
}

// escaped makes a shell command harmless to a terminal, and keeps its meaning.
// Any odd character in it is between single quotes.
func escaped(command string) string {
	var b strings.Builder
	for len(command) > 0 {
		c, n := utf8.DecodeRuneInString(command)
		if commandsTerminal(c) || c == utf8.RuneError && n == 1 {
			b.WriteString(`'$'`)
			for _, code := range []byte(command[:n]) {
				fmt.Fprintf(&b, `\%03o`, code)
			}
			b.WriteString(`''`)
		} else {
			b.WriteString(command[:n])
		}
		command = command[n:]
	}
	return b.String()
}

// searchSummary says how much was tried, and what to do if that was not enough.
func searchSummary(e *seeds.Exploration, took time.Duration) string {
	line := fmt.Sprintf("%s; tried %d of %s in %v", plural(len(e.Finds), "find"), e.Tried, plural(e.Total, "run"), took.Round(time.Millisecond))
	switch {
	case e.Tried < e.Total:
		line += "; a longer --budget tries more"
	case len(e.Finds) == 0:
		line += "; try other --boards, or another --want"
	}
	return line
}
