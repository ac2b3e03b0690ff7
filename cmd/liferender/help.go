package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
	"github.com/liferender/liferender/internal/base/suggest"
)

const (
	tagline  = "Conway's Game of Life, coloured by age, as GIFs, pictures and video."
	seedHelp = "SEED is a pattern file, a picture, - for stdin, a built-in name or an apgcode."
)

// A topic is a group of flags.
type topic struct {
	name, about string
	examples    []string
}

func topics() []topic {
	return []topic{
		{"seed", "What to start from: a file, text, a picture, a soup, or several parts.", []string{
			`liferender --text "Hello" --font bold`, "liferender gosper-gun --add 'eater at 40,26'"}},
		{"world", "The rule, and the board that it runs on.", []string{
			"liferender --soup 96x54 --rule highlife --board 96x54 --wrap"}},
		{"time", "Which generations are shown, and how fast.", []string{
			"liferender r-pentomino --until 1103 --duration 7s", "liferender --text Hello --endless"}},
		{"view", "The size of the picture, and which cells are in it.", []string{
			"liferender acorn --camera follow --size 640x360"}},
		{"look", "Colours, shapes, titles and captions.", []string{
			`liferender pulsar --palette neon --glow 0.6 --caption "Period 3"`}},
		{"figure", "Labels, panels and strips, to explain a pattern.", []string{
			"liferender glider --frames 5 --strip --color-by fate -o phases.svg"}},
		{"film", "Several shots in a row, and the transitions between them.", []string{
			"liferender --shot '--title Hello' --shot 'glider --duration 2s' --size 320x180"}},
		{"output", "Files, formats, sound and limits on size.", []string{
			"liferender glider --for slack-emoji", "liferender pulsar -o pulsar.webp -o poster.png"}},
		{"other", "Recipes, and how the work is done.", []string{
			"liferender pulsar --palette ember --save-recipe pulsar.toml"}},
		{allTopics, "Every flag.", nil},
	}
}

const allTopics = "all"

func topicNames() (names []string) {
	for _, t := range topics() {
		names = append(names, t.name)
	}
	return names
}

func (t topic) flags(c command) []settings.Setting {
	return slices.DeleteFunc(settings.Of(c.settings), func(s settings.Setting) bool {
		return t.name != allTopics && !strings.EqualFold(s.Group, t.name)
	})
}

// help prints that of the words [COMMAND] [TOPIC].
func help(words []string) error {
	c, words := findCommand(words)
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return printHelp(c)
	}
	// A topic may be in the plural, or be named by one of its flags.
	word := strings.ToLower(words[0])
	s, _ := settings.Find(word)
	for _, t := range topics() {
		if flags := t.flags(c); len(flags) > 0 && (strings.TrimSuffix(word, "s") == t.name || strings.EqualFold(s.Group, t.name)) {
			if c.settings != settings.Render {
				t.examples = nil
			}
			_, err := fmt.Print(t.about, "\n", section("Examples", t.examples), settings.Help(flags))
			return err
		}
	}
	for _, other := range commands() {
		// The flag is among that command's own. A render takes a card's too, but does not show them.
		if s.For&other.settings != 0 && (s.Group != "Card" || other.settings == settings.Card) {
			return printHelp(other)
		}
	}
	if err := printHelp(c); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "liferender: note: there is no topic %q; %s\n", words[0], suggest.Hint(word, topicNames(), "this is the general help"))
	return nil
}

// printHelp prints the help of a command. That of the default lists the others.
func printHelp(c command) error {
	heading, more := strings.ToUpper(c.summary[:1])+c.summary[1:]+".", "help "+c.name
	usage := section("Usage", []string{"liferender " + c.usage()})
	if c.settings == settings.Render {
		var lines []string
		for _, other := range commands() {
			lines = append(lines, fmt.Sprintf("%-21s %s", other.usage(), other.summary))
		}
		heading, more, usage = tagline, "help", section("Commands", lines)
	}
	text := heading + "\n" + section("Examples", c.examples) + usage
	if strings.Contains(c.arguments, "SEED") {
		text += "\n" + seedHelp + "\n"
	}
	flags, abridged := settings.Of(c.settings), c.usual != ""
	if abridged {
		flags = nil
		for name := range strings.FieldsSeq(c.usual) {
			s, _ := settings.Find(name)
			flags = append(flags, s)
		}
	}
	for i := range flags {
		// Details follow a semicolon, or are in brackets.
		if flags[i].Group = "Flags"; abridged {
			flags[i].Help, _, _ = strings.Cut(flags[i].Help, ";")
		}
		if c.settings == settings.Render || c.settings == settings.Card {
			flags[i].Help, _, _ = strings.Cut(flags[i].Help, " (")
		}
	}
	if text += settings.Help(flags); abridged {
		names := slices.DeleteFunc(topicNames(), func(name string) bool { return len(topic{name: name}.flags(c)) == 0 })
		text += fmt.Sprintf("\nFor more flags: liferender %s TOPIC\n  %s\n", more, strings.Join(names, ", "))
	}
	if c.settings == settings.Render {
		text += "Each command has its own --help, and --version prints the version.\n"
	}
	_, err := os.Stdout.WriteString(text)
	return err
}

func section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + ":\n  " + strings.Join(lines, "\n  ") + "\n"
}

// usage returns how the command is typed, after the program's name.
func (c command) usage() string {
	name := c.name
	if c.settings == settings.Render {
		name = "[" + name + "]"
	}
	return strings.TrimSpace(name + " " + c.arguments)
}
