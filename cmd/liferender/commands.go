package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/output"
	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/engine"
)

// A command is one thing that liferender does.
type command struct {
	name, arguments, summary string
	examples                 []string
	// A command with settings has run; one that takes plain words has runWords.
	settings settings.Command
	run      func(context.Context, *job) error
	runWords func(words []string) error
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
		renderCommand(),
		cardCommand(),
		exploreCommand(),
		playCommand(),
		infoCommand(),
		listCommand(),
		studioCommand(),
		completionCommand(),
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
	case args[0] == "version":
		args = []string{"--version"}
	}
	c, args := findCommand(args)
	if c.runWords != nil {
		if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
			return printHelp(c)
		}
		return c.runWords(args)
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

// version is set by the linker in a release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(version, "development")
}
