// Package settings is the one table of everything that a user can set. Flags,
// help, recipes, completions, the reference page and the studio all read it.
//
// Settings travel as [Values], just as they were typed, until [Values.Request]
// gives them their types.
package settings

import (
	"slices"
	"strings"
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
	// CardShot has what a card takes besides, as a shot of a film.
	CardShot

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
	For   Command
	Value
	// Choices lists the usual values, if there is such a list.
	Choices func() []string
	// Local is true if it concerns this run or machine, and so no recipe.
	Local bool
	// Confined is true of an Input that a recipe may only name in or below its own
	// folder, as any that could put a private file on show must be.
	Confined bool
	// Needs names settings of which one must be present too.
	Needs []string

	// isWord reports whether a value of an Input means something when no file has
	// that name, as a built-in pattern or a colour does.
	isWord func(value string) bool
	// whole is true of a setting of view or look that no panel may have for itself.
	whole bool
	// places is true if it names or shows the coordinates of cells.
	places bool
	// rivals are dropped from a recipe when this is given as a flag.
	rivals []string
}

// A Value is what a setting takes, and where in a request that goes.
type Value struct {
	Kind Kind
	// Repeats is true if it may be given many times.
	Repeats bool
	set     func(typed string) error
}

// to is a value that is parsed into a place.
func to[T any](place *T, parse func(string) (T, error)) Value {
	return Value{set: func(typed string) (err error) {
		*place, err = parse(typed)
		return err
	}}
}

// each is a value that is parsed and added to a list.
func each[T any](list *[]T, parse func(string) (T, error)) Value {
	return Value{Repeats: true, set: func(typed string) error {
		v, err := parse(typed)
		*list = append(*list, v)
		return err
	}}
}

func numeric[T any](place *T, parse func(string) (T, error)) Value {
	return to(place, parse).as(Number)
}

func toggle(place *bool) Value { return to(place, truth).as(Switch) }

func (v Value) as(k Kind) Value {
	v.Kind = k
	return v
}

// All returns the table, in the order of the help.
var All = sync.OnceValue(new(Request).table)

// table returns the settings, whose values go to r.
func (r *Request) table() []Setting {
	return slices.Concat(
		group("Seed", r.seedRows()),
		group("Card", r.cardRows()),
		group("World", r.worldRows()),
		group("Search", r.searchRows()),
		group("Time", r.timeRows()),
		group("View", r.viewRows()),
		group("Look", r.lookRows()),
		group("Figure", r.figureRows()),
		group("Film", r.filmRows()),
		group("Output", r.outputRows()),
		group("Other", r.otherRows()),
	)
}

func group(name string, rows []Setting) []Setting {
	for i, s := range rows {
		rows[i].Group = name
		if s.Arg == "" && s.Choices != nil {
			rows[i].Arg = strings.Join(s.Choices(), "|")
		}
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
func Find(name string) (Setting, bool) { return find(All(), name) }

func find(table []Setting, name string) (Setting, bool) {
	i := slices.IndexFunc(table, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return table[i], true
}

func names(settings []Setting) []string {
	var all []string
	for _, s := range settings {
		all = append(all, s.Name)
	}
	return all
}
