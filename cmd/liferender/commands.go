package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/manual"
	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/base/suggest"
	"github.com/liferender/liferender/internal/engine"
)

// A command is one thing that liferender does.
type command struct {
	name, arguments, summary string
	examples                 []string

	settings settings.Command
	// usual has the flags that most people need. The command's help shows only them, to
	// fit one screen; the rest are under topics.
	usual string
	run   func(context.Context, *job) error

	// A command with no settings takes one of some words.
	words   []string
	runWord func(word string) error
}

// A job is what a command was asked to do, and where its files gather.
type job struct {
	*settings.Request
	drafts *output.Set
	// typedOutput is true if the Outputs are from -o. A recipe's replace nothing.
	typedOutput bool
	// progress is nil unless there is a line of it on the terminal.
	progress *progress
}

// commands returns them in the order of the help. The first is the default.
func commands() []command {
	return []command{
		{
			name: "render", arguments: "SEED [flags]", summary: "write an animation, frames or a pattern",
			settings: settings.Render, run: render,
			usual: "output text soup rule duration frames step fps loop endless size camera palette glow caption sound for max-size",
			examples: []string{
				"liferender gosper-gun",
				"liferender --text 2021 -o 2021.gif",
				`liferender card "Happy 2027" --from Ada -o card.gif`,
				"liferender acorn --frames 300 -o frames/",
				"liferender --soup 160x90 --board 160x90 --wrap --duration 10s -o soup.mp4",
				"liferender r-pentomino --cell 4 -o - | ffmpeg -i - r.mkv",
			},
		},
		{
			name: "card", arguments: "TEXT [flags]", summary: "make a greeting card",
			settings: settings.Card, run: render,
			usual: "output occasion style note from then photo logo each palette background ink font size for sound",
			examples: []string{
				`liferender card "Happy New Year 2027" --occasion new-year --from "Ada & Tom"`,
				`liferender card "Thank you, Sam" --note "We owe this release to you."`,
				`liferender card "Get well\nsoon" --style wreath --for email`,
			},
		},
		{
			name: "explore", arguments: "SEED [flags]", summary: "search boards or soups for the best run",
			settings: settings.Explore, run: explore,
			usual: "text soup rule wrap boards random-seeds want budget top output json",
			examples: []string{
				"liferender explore --text 2021 --boards 20x7..40x14 --want symmetric",
				"liferender explore r-pentomino --want vanish -o sheet.png",
				"liferender explore --soup 16x16 --random-seeds 1..5000 --want loop --json",
			},
		},
		{
			name: "play", arguments: "SEED [flags]", summary: "run a seed in the terminal",
			settings: settings.Play, run: play,
			usual: "text soup rule board wrap start step fps camera palette",
			examples: []string{
				"liferender play gosper-gun",
				"liferender play acorn --camera follow --palette ember",
				"liferender play --soup 80x46 --board 80x46 --wrap --duration 30s",
			},
		},
		{
			name: "info", arguments: "SEED [flags]", summary: "describe a seed and what becomes of it",
			settings: settings.Info, run: info,
			usual:    "text soup rule board wrap at generations json",
			examples: []string{"liferender info acorn", "liferender info --text 2021 --board 32x9 --at 9,2 --json"},
		},
		{
			name: "list", arguments: "KIND", summary: "patterns, palettes, fonts, rules, targets or occasions",
			words: []string{"patterns", "palettes", "fonts", "rules", "targets", "occasions"}, runWord: list,
			examples: []string{"liferender list patterns", "liferender list palettes"},
		},
		{
			name: "studio", arguments: "[flags]", summary: "choose a look by eye, in the browser",
			settings: settings.Studio, run: serveStudio,
			examples: []string{"liferender studio", "liferender studio --port 8080 --no-open"},
		},
		{
			name: "completion", arguments: "KIND", summary: "print completions, or the man page",
			words: []string{"bash", "zsh", "fish", "man"}, runWord: completion,
			examples: []string{
				"liferender completion bash > liferender.bash",
				"liferender completion zsh > _liferender",
				"liferender completion fish > liferender.fish",
				"liferender completion man > liferender.1",
			},
		},
	}
}

// findCommand returns the one that the first word names, or else the default, and the words after it.
func findCommand(words []string) (command, []string) {
	for _, c := range commands() {
		if len(words) > 0 && c.name == words[0] {
			return c, words[1:]
		}
	}
	return commands()[0], words
}

func dispatch(ctx context.Context, args []string, drafts *output.Set) error {
	switch {
	case len(args) == 0:
		return fault.Errorf("", "give a seed, as in: liferender gosper-gun, or liferender --text 2021; see --help")
	case args[0] == "help":
		return help(args[1:])
	case args[0] == manual.Complete && len(args) == 2:
		_, err := fmt.Print(newManual().Offers(args[1]))
		return err
	case args[0] == "version":
		args = []string{"--version"}
	}
	c, args := findCommand(args)
	if c.words != nil {
		return c.takeWord(args)
	}

	values, err := settings.ParseFlags(c.settings, args)
	switch {
	case errors.Is(err, settings.ErrHelp):
		return printHelp(c)
	case errors.Is(err, settings.ErrVersion):
		_, err = fmt.Println("liferender", currentVersion())
		return err
	case err != nil:
		return err
	}
	typedOutput := values.Has("output")
	if values, err = withRecipe(c.settings, values); err != nil {
		return err
	}
	if c.settings == settings.Card && !values.Has("style") {
		values.Set("style", "auto")
	}
	request, err := values.Request()
	if err != nil {
		return err
	}
	j := &job{Request: request, drafts: drafts, typedOutput: typedOutput}
	j.noteDoubts()
	// Garbage would otherwise double what is counted against the limit.
	limit := cmp.Or(j.Options.MaxMemory, engine.DefaultMemory)
	debug.SetMemoryLimit(max(limit+limit/8, limit, 24<<20))
	return c.run(engine.WithForecasts(ctx, func(f engine.Forecast) { j.warn("%v; Ctrl-C stops it", f) }), j)
}

func (c command) takeWord(args []string) error {
	choose := "choose " + strings.Join(c.words, ", ")
	switch {
	case slices.Contains(args, "--help") || slices.Contains(args, "-h"):
		return printHelp(c)
	case len(args) != 1:
		return fault.Errorf("", "%s takes one word; %s", c.name, choose)
	case !slices.Contains(c.words, strings.ToLower(args[0])):
		return fault.Errorf("", "there is no %s of %q; %s", c.name, args[0], suggest.Hint(args[0], c.words, choose))
	}
	return c.runWord(strings.ToLower(args[0]))
}

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(version, "development")
}
