// Package rulefile reads Golly's rule files, and finds the one that a pattern names.
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"iter"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/rule"
	"github.com/liferender/liferender/internal/rule/lookup"
)

// Opening starts the first line of a rule file.
const Opening = "@RULE"

const (
	longestFile = 64 << 20
	longestName = 200
)

// load returns the text of a file, whose lines then end in LF.
func load(r io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())), longestFile+1))
	if len(text) > longestFile {
		return "", fault.TooLarge.Errorf("", "a rule file may have at most 64 MiB")
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x1a", "").Replace(string(text)), err
}

// A section is some lines of a file, and the number of the first.
type section struct {
	text  string
	first int
}

// lines yields the number and text of each line that has more than a comment.
func (s section) lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := s.first - 1
		for line := range strings.Lines(s.text) {
			number++
			line, _, _ = strings.Cut(line, "#")
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// A file is the parts of one that we use. Those that it lacks are nil.
type file struct {
	name                string
	body, colors, names *section
	tree                bool // the body is a tree, and no table
}

// split finds the sections of a file whose first line has the given number. A legacy
// file is a bare table or tree.
func split(text string, first int) (f file) {
	open, start, offset, number := new(section), 0, 0, first
	bare := open
	for line := range strings.Lines(text) {
		offset, number = offset+len(line), number+1
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "@") {
			open.text = text[start:offset]
			continue
		}
		open, start, bare = &section{first: number}, offset, nil
		switch words := append(strings.Fields(line), ""); strings.ToUpper(words[0]) {
		case Opening:
			if f.name = cmp.Or(f.name, words[1]); words[1] != "" && words[1] != f.name {
				return f // another rule
			}
		case "@TABLE", "@TREE":
			if f.body == nil {
				f.body, f.tree = open, strings.EqualFold(words[0], "@TREE")
			}
		case "@COLORS":
			f.colors = open
		case "@NAMES":
			f.names = open
		}
	}
	if bare != nil {
		bare.first = first
		for _, line := range bare.lines() {
			f.body, f.tree = bare, strings.HasPrefix(line, "num_")
			break
		}
	}
	return f
}

var errNoBody = errors.New("not a rule: it has no @TABLE or @TREE")

func (f file) compile() (*lookup.Table, error) {
	if f.tree {
		return readTree(*f.body)
	}
	return readTable(*f.body)
}

// restyle gives s the colours and the names of f, where it has none yet.
func (f file) restyle(s *rule.Style, states int) {
	if f.colors != nil && s.Colors == nil {
		s.Colors = readColors(*f.colors, states)
	}
	if f.names != nil && s.Names == nil {
		s.Names = make([]string, states)
		for _, line := range f.names.lines() {
			words := strings.Fields(line)
			if state, ok := stateOf(words[0], states); ok {
				s.Names[state] = fmt.Sprintf("%.60s", strings.Map(printable, strings.Join(words[1:], " ")))
			}
		}
	}
}

func printable(c rune) rune {
	if !strconv.IsPrint(c) {
		return -1
	}
	return c
}

func stateOf(word string, states int) (uint8, bool) {
	n, err := strconv.ParseUint(word, 10, 8)
	return uint8(n), err == nil && int(n) < states
}

// readColors takes lines of a state and its colour, or of the ends of a gradient over
// the live states. Like Golly, it passes over any other.
func readColors(s section, states int) (colors []color.NRGBA) {
	colors = make([]color.NRGBA, states)
	for _, line := range s.lines() {
		var n []uint8
		for word := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
			number, ok := stateOf(word, 256)
			if !ok {
				break
			}
			n = append(n, number)
		}
		if len(n) >= 6 {
			for state := 1; state < states; state++ {
				along := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*(state-1)/max(states-2, 1)) }
				colors[state] = color.NRGBA{along(n[0], n[3]), along(n[1], n[4]), along(n[2], n[5]), 0xff}
			}
		} else if len(n) >= 4 && int(n[0]) < states {
			colors[n[0]] = color.NRGBA{n[1], n[2], n[3], 0xff}
		}
	}
	return colors
}

// number reads the value of a setting.
func number(setting, value string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be from %d to %d, not %.20q", setting, least, most, value)
	}
	return n, nil
}

func atLine(number int, err error) error { return fmt.Errorf("line %d: %w", number, err) }

// NameOf returns the name that a rule file gives itself, or "".
func NameOf(text string) string { return split(text, 1).name }
