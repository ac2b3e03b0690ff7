package main

import (
	"os"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/manual"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
)

func completionCommand() command {
	return command{
		name: "completion", arguments: "KIND", summary: "print completions, or the man page",
		runWords: completion,
		examples: []string{
			"liferender completion bash > liferender.bash",
			"liferender completion zsh > _liferender",
			"liferender completion fish > liferender.fish",
			"liferender completion man > liferender.1",
		},
	}
}

func completionKinds() []string { return []string{"bash", "zsh", "fish", "man"} }

func completion(words []string) error {
	const choose = "choose bash, zsh or fish, or man for the man page"
	if len(words) != 1 {
		return fault.Errorf("", "completion takes one word; %s", choose)
	}
	m := newManual()
	generate, ok := map[string]func() string{"bash": m.Bash, "zsh": m.Zsh, "fish": m.Fish, "man": m.Man}[strings.ToLower(words[0])]
	if !ok {
		return fault.Errorf("", "there are no completions for %q; %s", words[0], suggest.Hint(words[0], completionKinds(), choose))
	}
	_, err := os.Stdout.WriteString(generate())
	return err
}

func newManual() manual.Manual {
	m := manual.Manual{Tagline: tagline, SeedHelp: seedHelp, Topics: topicNames()}
	words := map[string][]string{"list": listKinds(), "completion": completionKinds()}
	for _, c := range commands() {
		m.Commands = append(m.Commands, manual.Command{
			Name: c.name, Usage: c.usage(), Summary: c.summary, Examples: c.examples,
			Settings: c.settings, Words: words[c.name],
		})
	}
	return m
}
