// Package manual turns the commands and the table of settings into shell
// completions, a man page and the flag reference.
package manual

import (
	"slices"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// A Manual describes the program.
type Manual struct {
	// Tagline and SeedHelp are a sentence each.
	Tagline, SeedHelp string
	// Commands starts with the one that runs when none is named.
	Commands []Command
	// Topics are those of the help.
	Topics []string
}

// A Command is one thing that the program does.
type Command struct {
	Name, Summary string
	// Usage is how it is typed, after the program's name.
	Usage    string
	Examples []string
	// Settings selects its flags, if it has any.
	Settings settings.Command
	// Words are the arguments to choose from, if it takes no SEED.
	Words []string
}

func names(commands []Command) []string {
	var all []string
	for _, c := range commands {
		all = append(all, c.Name)
	}
	return all
}

// takers returns the names of the commands that have a flag.
func (m Manual) takers(s settings.Setting) []string {
	return names(slices.DeleteFunc(slices.Clone(m.Commands), func(c Command) bool { return c.Settings&s.For == 0 }))
}

// groups returns the flags that some command has, as the help groups them.
func (m Manual) groups() [][]settings.Setting {
	var all [][]settings.Setting
	for _, s := range settings.All() {
		switch last := len(all) - 1; {
		case len(m.takers(s)) == 0:
		case last >= 0 && all[last][0].Group == s.Group:
			all[last] = append(all[last], s)
		default:
			all = append(all, []settings.Setting{s})
		}
	}
	return all
}
