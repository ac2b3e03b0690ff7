// Package settings is the one table of everything that a user can set. Flags,
// help, recipes, completions, the reference page and the studio all read it.
//
// Settings travel as [Values], just as they were typed, until [Values.Request]
// gives them their types.
package settings

import (
	"slices"
	"sync"
)

// A Command is a set of the commands that take a setting.
type Command int

// The commands that have settings.
const (
	Render Command = 1 << iota
	Card
	Play
	Info
	Explore
	Studio

	films    = Render | Card
	shows    = films | Play
	seeded   = shows | Info | Explore
	composed = Render | Play | Info
)

// A Kind is the sort of value that a setting has.
type Kind int

// The kinds.
const (
	Text   Kind = iota
	Number      // stored unquoted in a recipe
	Switch      // true or false
	Input       // a file to read, or else one of the Choices
	Output      // a file to write
	Folder      // one to read from
)

// A Setting is one row of the table.
type Setting struct {
	Name  string // the long flag, and the key in a recipe
	Short string
	Arg   string // what help calls the value
	Help  string
	Group string
	Kind  Kind
	For   Command
	// Choices lists the usual values, if there is such a list.
	Choices func() []string
	// Repeats is true if it may be given many times.
	Repeats bool
	// Local is true if it concerns this run or machine, and so no recipe.
	Local bool
	// Confined is true of an Input that a recipe may only name in or below its own
	// folder, as any that could put a private file on show must be.
	Confined bool

	// isWord reports whether a value of an Input means something when no file has
	// that name, as a built-in pattern or a colour does.
	isWord func(value string) bool
	// whole is true of a setting of view or look that no panel may have for itself.
	whole bool
	// places is true if it names or shows the coordinates of cells.
	places bool
	// needs names settings of which one must be present too.
	needs []string
	// rivals are dropped from a recipe when this is given as a flag.
	rivals []string
	set    setter
}

// A setter parses a value into its place in a request.
type setter func(r *Request, value string) error

// All returns the table, in the order of the help.
var All = sync.OnceValue(func() []Setting {
	return slices.Concat(
		group("Seed", seedRows()),
		group("Card", cardRows()),
		group("World", worldRows()),
		group("Search", searchRows()),
		group("Time", timeRows()),
		group("View", viewRows()),
		group("Look", lookRows()),
		group("Figure", figureRows()),
		group("Film", filmRows()),
		group("Output", outputRows()),
		group("Other", otherRows()),
	)
})

func group(name string, rows []Setting) []Setting {
	for i := range rows {
		rows[i].Group = name
	}
	return rows
}

// NamesFile reports whether a value of s can only be a path.
func (s Setting) NamesFile(value string) bool {
	return s.Kind == Input && (s.isWord == nil || !s.isWord(value))
}

// Of returns the settings that a command takes.
func Of(c Command) []Setting {
	return slices.DeleteFunc(slices.Clone(All()), func(s Setting) bool { return s.For&c == 0 })
}

// Find returns the setting with the given long name.
func Find(name string) (Setting, bool) {
	i := slices.IndexFunc(All(), func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return All()[i], true
}

func names(settings []Setting) []string {
	var all []string
	for _, s := range settings {
		all = append(all, s.Name)
	}
	return all
}
