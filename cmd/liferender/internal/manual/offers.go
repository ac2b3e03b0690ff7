package manual

import (
	"regexp"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// Complete is the word by which the shells' scripts ask the program for [Manual.Offers].
const Complete = "__complete"

// Offers returns what may complete the last word of a command line. Its first line is
// "files" if one may, and each other is a word, a tab and any description.
func (m Manual) Offers(line string) string {
	words := splitLine(line)[1:]
	if len(words) == 0 {
		return ""
	}
	typed, last := words[:len(words)-1], words[len(words)-1]
	help := Command{Name: "help", Summary: "print the help of a command or a topic", Words: append(names(m.Commands), m.Topics...)}
	c, commands := m.Commands[0], ""
	for _, other := range append(slices.Clip(m.Commands), help) {
		if len(words) == 1 {
			commands += other.Name + "\t" + other.Summary + "\n"
		} else if other.Name == words[0] {
			c, typed = other, typed[1:]
		}
	}

	var awaiting settings.Setting // the flag whose value comes next
	hasArgument := false
	for _, word := range typed {
		if awaiting.Name != "" { // a value is text, even if it looks like a flag
			awaiting = settings.Setting{}
			continue
		}
		hasArgument = hasArgument || word == "-" || !strings.HasPrefix(word, "-")
		awaiting = c.takingValue(word)
	}
	if flag, _, joined := strings.Cut(last, "="); joined && awaiting.Name == "" {
		if awaiting = c.takingValue(flag); awaiting.Name == "" && strings.HasPrefix(flag, "-") {
			return ""
		}
	}
	switch seed, _ := settings.Find("seed"); {
	case awaiting.Name != "":
		return valueOffers(awaiting)
	case hasArgument && c.Name != help.Name || strings.HasPrefix(last, "-"):
		return c.flagOffers()
	case strings.Contains(c.Usage, "SEED"):
		return valueOffers(seed) + commands
	}
	return valueOffers(settings.Setting{Choices: func() []string { return c.Words }})
}

// splitLine drops only the quotes at the ends of words. After a space, the last word is empty.
func splitLine(line string) []string {
	const cursor = "\x00"
	line = strings.ReplaceAll(line, "\\\n", "") + cursor
	words := regexp.MustCompile(`(?s)(?:\\.|"(?:\\.|[^"])*"?|'[^']*'?|\S)+`).FindAllString(line, -1)
	for i, word := range words {
		words[i] = strings.Trim(word, `"'`+cursor)
	}
	return words
}

// takingValue returns the flag that a word spells, unless it is a switch.
func (c Command) takingValue(word string) settings.Setting {
	for _, s := range settings.Of(c.Settings) {
		if s.Kind != settings.Switch && (word == "--"+s.Name || s.Short != "" && word == "-"+s.Short) {
			return s
		}
	}
	return settings.Setting{}
}

func (c Command) flagOffers() string {
	flags := append(settings.Of(c.Settings), settings.Setting{Name: "help", Short: "h", Help: "print the command's help"})
	if c.Settings != 0 {
		flags = append(flags, settings.Setting{Name: "version", Help: "print the version"})
	}
	lines := "\n"
	for _, s := range flags {
		if lines += "--" + s.Name + "\t" + s.Help + "\n"; s.Short != "" {
			lines += "-" + s.Short + "\t" + s.Help + "\n"
		}
	}
	return lines
}

func valueOffers(s settings.Setting) string {
	lines := "\n"
	if s.Kind == settings.Input || s.Kind == settings.Output || s.Kind == settings.Folder {
		lines = "files\n"
	}
	if s.Choices != nil {
		descriptions := s.Descriptions()
		for _, choice := range s.Choices() {
			lines += choice + "\t" + descriptions[choice] + "\n"
		}
	}
	return lines
}
