package settings

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Values holds settings as they were typed, by long name. Only one that Repeats
// has more than one value.
type Values map[string][]string

// Get returns the value of a setting, or "" if it has none.
func (v Values) Get(name string) string {
	if len(v[name]) == 0 {
		return ""
	}
	return v[name][0]
}

// Has reports whether a setting has a value, even an empty one.
func (v Values) Has(name string) bool { return len(v[name]) > 0 }

// Set gives a setting one value.
func (v Values) Set(name, value string) { v[name] = []string{value} }

// Over returns base with v laid over it. What v replaces or contradicts in base
// is dropped, along with what only made sense beside that.
func (v Values) Over(base Values) Values {
	merged := Values{}
	maps.Copy(merged, base)
	for _, s := range All() {
		if v.Has(s.Name) && (s.Kind != Switch || v.Get(s.Name) == "true") {
			for _, rival := range s.rivals {
				// A card that has both a text and a picture keeps the one when the other changes.
				if pair := []string{"text", "image"}; !slices.Contains(pair, s.Name) || !slices.Contains(pair, rival) || !base.Has(s.Name) {
					delete(merged, rival)
				}
			}
		}
	}
	maps.Copy(merged, v)
	for _, s := range All() {
		if !v.Has(s.Name) && s.satisfied(base) && !s.satisfied(merged) {
			delete(merged, s.Name)
		}
	}
	return merged
}

// satisfied reports whether v has what s needs.
func (s Setting) satisfied(v Values) bool {
	met := func(name string) bool { return v.Has(name) || slices.Contains(v[inFilm], name) }
	return len(s.Needs) == 0 || v.Has("shot") || slices.ContainsFunc(s.Needs, met)
}

// Args returns v as flags, in the order of the table.
func (v Values) Args() []string {
	var args []string
	for _, s := range All() {
		flag := "--" + s.Name
		if s.Short != "" {
			flag = "-" + s.Short
		}
		for _, value := range v[s.Name] {
			switch {
			case s.Kind == Switch && value == "true":
				args = append(args, flag)
			case s.Kind == Switch || strings.HasPrefix(value, "--") || value == "-o":
				args = append(args, "--"+s.Name+"="+value)
			case s.Name == "seed" && !isCommand(value) && (value == "-" || !strings.HasPrefix(value, "-")):
				args = append(args, value)
			default:
				args = append(args, flag, value)
			}
		}
	}
	return args
}

// isCommand reports whether a first argument would be taken for a command.
func isCommand(word string) bool {
	return slices.Contains([]string{"render", "card", "explore", "play", "info", "list", "studio", "completion", "help", "version"}, word)
}

// Flags returns v as flags for a POSIX shell. Even a seed has its flag.
func (v Values) Flags() string {
	var args []string
	for _, s := range All() {
		for _, value := range v[s.Name] {
			args = append(args, "--"+s.Name, value)
		}
	}
	return shellLine(args)
}

// Command returns a line for a POSIX shell that renders v.
func (v Values) Command() string { return shellLine(append([]string{"liferender"}, v.Args()...)) }

func shellLine(args []string) string {
	plain := regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)
	var words []string
	for _, arg := range args {
		if !plain.MatchString(arg) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words = append(words, arg)
	}
	return strings.Join(words, " ")
}
