package card

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/base/fault"
	"github.com/liferender/liferender/internal/layout"
	"github.com/liferender/liferender/internal/source/font"
	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A part is one of the texts of a card, from the top. The hero is the largest, and
// the lead and the tail are the rest of the greeting.
type part int

const (
	lead part = iota
	hero
	tail
	note
	from
	parts
)

var (
	partOptions = [parts]string{"text", "text", "text", "note", "from"}
	mostLines   = [parts]int{5, 12, 5, 24, 4}
)

// texts has that of each part, or "".
type texts [parts]string

var (
	// A year or an age stands apart, or beside Chinese or Japanese, which have no spaces.
	numberForm = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|[\s\p{Han}\p{Hiragana}])(\p{Nd}{1,4}(?:st|nd|rd|th|年|岁|歳)?[!.,！，]*)(?:$|[\s\p{Han}\p{Hiragana}])`)
	})
	apostrophe = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\pL)'(\pL)`) })
	// A name ends a greeting: after a comma, or as capitalised words after a plain one.
	nameForm = sync.OnceValue(func() *regexp.Regexp {
		const word = `\p{Lu}[\pL\pM'’.\x{a0}-]*`
		return regexp.MustCompile(`(?:[,،，、]\s*((?:` + word + ` (?:& |and )?){0,2}` + word + `|\p{Lo}[\p{Lo}\pM]{0,11})|(?:^Dear|\s\p{Ll}+)\s+((?:` + word + ` (?:& |and )?)?` + word + `))[^\pL\pN]*$`)
	})
)

// split finds the year, the age or the name in a greeting. With none, it is all hero.
func split(greeting string) (t texts) {
	const longest = 60 // characters; beyond that a number or a name is just part of a sentence
	start, end := 0, len(greeting)
	if utf8.RuneCountInString(greeting) <= longest {
		numbers, name := numberForm().FindAllStringSubmatchIndex(greeting, 2), nameForm().FindStringSubmatchIndex(greeting)
		// A comma would be an eyesore in the largest type.
		if len(numbers) == 1 && (name == nil || !strings.HasSuffix(greeting[:numbers[0][3]], ",")) {
			start, end = numbers[0][2], numbers[0][3]
		} else if name != nil {
			start = max(name[2], name[4])
		}
	}
	// Lines that were typed stay whole.
	before, after := strings.TrimRight(greeting[:start], " "), strings.TrimLeft(greeting[end:], " ")
	if strings.Contains(greeting, "\n") && (before != "" && !strings.HasSuffix(before, "\n") || after != "" && !strings.HasPrefix(after, "\n")) {
		start, end = 0, len(greeting)
	}
	return cutAt(greeting, start, end)
}

func cutAt(greeting string, start, end int) (t texts) {
	t[lead], t[hero], t[tail] = strings.TrimSpace(greeting[:start]), strings.TrimSpace(greeting[start:end]), strings.TrimSpace(greeting[end:])
	return t
}

// A Set is the words of some cards that are to match. It is safe for concurrent use.
type Set struct {
	all []Words
	// The greetings all start with prefix and end with suffix. What differs is the hero.
	prefix, suffix string

	mu       sync.Mutex
	measured map[[parts]*font.Font]*measures
}

// NewSet returns that of some cards.
func NewSet(all []Words) *Set {
	s := &Set{all: all, measured: map[[parts]*font.Font]*measures{}}
	if len(all) == 0 {
		return s
	}
	s.prefix, s.suffix = all[0].Text, all[0].Text
	for _, w := range all {
		for !strings.HasPrefix(w.Text, s.prefix) {
			_, n := utf8.DecodeLastRuneInString(s.prefix)
			s.prefix = s.prefix[:len(s.prefix)-n]
		}
		for !strings.HasSuffix(w.Text, s.suffix) {
			_, n := utf8.DecodeRuneInString(s.suffix)
			s.suffix = s.suffix[n:]
		}
	}
	if s.prefix == all[0].Text && s.suffix == all[0].Text {
		s.prefix, s.suffix = "", ""
		return s
	}
	// Two names may begin or end alike, so a hero is whole words, with their punctuation.
	inWord := func(r rune) bool {
		return r == '\u00a0' || !unicode.IsSpace(r) && !strings.ContainsRune("，、：", r)
	}
	s.prefix, s.suffix = strings.TrimRightFunc(s.prefix, inWord), strings.TrimLeftFunc(s.suffix, inWord)
	if after, ok := strings.CutPrefix(s.suffix, "，"); ok {
		s.suffix = after
	}
	return s
}

// textsOf returns the parts of a card, which is of the set unless that is nil.
func (s *Set) textsOf(w Words) texts {
	t := split(w.Text)
	if s != nil && len(s.prefix)+len(s.suffix) < len(w.Text) && strings.HasPrefix(w.Text, s.prefix) && strings.HasSuffix(w.Text, s.suffix) &&
		(s.prefix+s.suffix != "" || len(s.all) > 0 && (w.Text != s.all[0].Text || w.Text != s.all[len(s.all)-1].Text)) {
		t = cutAt(w.Text, len(s.prefix), len(w.Text)-len(s.suffix))
	}
	t[note], t[from] = strings.TrimSpace(w.Note), strings.TrimSpace(w.From)
	return t
}

// A way is the room that a part takes in some number of lines.
type way struct {
	layout.Extent
	awkward linebreak.Cost
	// block is the card's own, which lies within the extent of its set.
	block layout.Block
}

// measures has the ways to set each part, by the number of lines less one. One
// that has no widths cannot be had.
type measures [parts][]way

// measure shapes some texts.
func measure(t texts, fonts [parts]*font.Font) (*measures, error) {
	m := new(measures)
	for p := range parts {
		if t[p] == "" {
			continue
		}
		shaped, err := font.Shape(apostrophe().ReplaceAllString(t[p], "$1’$2"), fonts[p])
		if err != nil {
			return nil, fault.Wrap(partOptions[p], fault.Input.Default(err))
		}
		leading := layout.DisplayLeading
		if p >= note {
			leading = layout.TextLeading
		}
		m[p] = make([]way, mostLines[p])
		for i := range m[p] {
			if lines, awkward := shaped.Lines(i + 1); lines != nil {
				block := layout.Block{Lines: lines, Leading: leading}
				m[p][i] = way{block.Extent(), awkward, block}
			} else if i >= shaped.MostLines() {
				m[p][i] = m[p][i-1] // it has no more, but another of its set may
			}
		}
	}
	return m, nil
}

// hold makes each way of m large enough for that of other too.
func (m *measures) hold(other *measures) {
	for p := range parts {
		if m[p] == nil && other[p] != nil {
			for _, w := range other[p] {
				m[p] = append(m[p], way{Extent: w.Extent, awkward: w.awkward})
			}
		}
		for i, w := range other[p] {
			own := &m[p][i]
			if own.Widths == nil || w.Widths == nil {
				own.Extent = layout.Extent{}
			} else {
				own.Extent, own.awkward = own.Union(w.Extent), max(own.awkward, w.awkward)
			}
		}
	}
}

// measures returns those that hold every card of s.
func (s *Set) measures(fonts [parts]*font.Font) *measures {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.measured[fonts] == nil {
		all, seen := new(measures), [parts]map[string]bool{{}, {}, {}, {}, {}}
		for _, w := range s.all {
			t := s.textsOf(w)
			for p, text := range t {
				if seen[p][text] {
					t[p] = ""
				}
				seen[p][text] = true
			}
			// What cannot be set is reported with its own card.
			if m, err := measure(t, fonts); err == nil {
				all.hold(m)
			}
		}
		s.measured[fonts] = all
	}
	return s.measured[fonts]
}

func (d *director) fonts() [parts]*font.Font {
	t := &d.theme
	return [parts]*font.Font{t.lead, t.display, t.lead, t.text, t.text}
}

// measures returns those of the card's first message, its note and its signature.
func (d *director) measures() (*measures, error) {
	m, err := measure(d.Set.textsOf(d.Words), d.fonts())
	if err == nil && d.Set != nil {
		m.hold(d.Set.measures(d.fonts()))
	}
	return m, err
}
