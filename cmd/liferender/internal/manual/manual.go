// Package manual turns the commands and the table of settings into shell
// completions, a man page and the flag reference.
package manual

import (
	"slices"
	"strings"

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

var (
	helpFlag    = settings.Setting{Name: "help", Short: "h", Kind: settings.Switch, Help: "print the command's help"}
	versionFlag = settings.Setting{Name: "version", Kind: settings.Switch, Help: "print the version"}
)

func (c Command) flags() []settings.Setting {
	if c.Settings == 0 {
		return []settings.Setting{helpFlag}
	}
	return append(settings.Of(c.Settings), versionFlag, helpFlag)
}

// argument returns what can be offered as the command's one argument.
func (c Command) argument() offer {
	if seed, _ := settings.Find("seed"); strings.Contains(c.Usage, "SEED") {
		return offerFor(seed)
	}
	return offer{words: c.Words}
}

// An offer is what a shell proposes for a value.
type offer struct {
	words []string
	files bool
}

func offerFor(s settings.Setting) offer {
	o := offer{files: s.Kind == settings.Input || s.Kind == settings.Output || s.Kind == settings.Folder}
	if s.Choices != nil {
		o.words = s.Choices()
	}
	return o
}

func (o offer) empty() bool { return len(o.words) == 0 && !o.files }

// spellings returns the flag in its long form and any short one.
func spellings(s settings.Setting) []string {
	if s.Short == "" {
		return []string{"--" + s.Name}
	}
	return []string{"--" + s.Name, "-" + s.Short}
}

// typed returns the commands that a shell knows, which include help.
func (m Manual) typed() []Command {
	return append(slices.Clone(m.Commands), Command{Name: "help", Summary: "print the help of a command or a topic", Words: append(names(m.Commands), m.Topics...)})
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

// quote makes s one word for bash or zsh.
func quote(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }
