package main

import (
	"os"

	"github.com/liferender/liferender/cmd/liferender/internal/manual"
)

func completion(kind string) error {
	text := map[string]string{"bash": manual.Bash, "zsh": manual.Zsh, "fish": manual.Fish, "man": newManual().Man()}[kind]
	_, err := os.Stdout.WriteString(text)
	return err
}

func newManual() manual.Manual {
	m := manual.Manual{Tagline: tagline, SeedHelp: seedHelp, Topics: topicNames()}
	for _, c := range commands() {
		m.Commands = append(m.Commands, manual.Command{
			Name: c.name, Usage: c.usage(), Summary: c.summary, Examples: c.examples,
			Settings: c.settings, Words: c.words,
		})
	}
	return m
}
