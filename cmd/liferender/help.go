package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

const (
	tagline  = "Conway's Game of Life, coloured by age, as GIFs, pictures and video."
	seedHelp = "SEED is a pattern file, a picture, - for stdin, a built-in name or an apgcode."
)

// printHelp prints the help of a command. That of the default lists the others.
func printHelp(c command) error {
	all := commands()
	var b strings.Builder
	if c.name == all[0].name {
		b.WriteString(tagline + "\n")
	} else {
		b.WriteString(strings.ToUpper(c.summary[:1]) + c.summary[1:] + ".\n")
		all = []command{c}
	}
	b.WriteString("\nExamples:\n")
	for _, example := range c.examples {
		fmt.Fprintf(&b, "  %s\n", example)
	}
	b.WriteString("\nUsage:\n")
	for _, other := range all {
		if len(all) == 1 {
			fmt.Fprintf(&b, "  liferender %s\n", other.usage())
		} else {
			fmt.Fprintf(&b, "  liferender %-24s %s\n", other.usage(), other.summary)
		}
	}
	if strings.Contains(c.arguments, "SEED") {
		b.WriteString("\n" + seedHelp + "\n")
	}
	if c.settings != 0 {
		b.WriteString(settings.Help(c.settings))
		fmt.Fprintf(&b, "  %-23s %s\n", "--version", "print the version")
		fmt.Fprintf(&b, "  %-23s %s\n", "-h, --help", "print this; each command has its own")
	}
	_, err := os.Stdout.WriteString(b.String())
	return err
}

// usage returns how the command is typed, after the program's name.
func (c command) usage() string {
	name := c.name
	if c.settings == settings.Render {
		name = "[" + name + "]"
	}
	return strings.TrimSpace(name + " " + c.arguments)
}
