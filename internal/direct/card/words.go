package card

import (
	"regexp"
	"strings"
	"sync"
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

// A way is the room that a part takes in some number of lines.
type way struct {
	layout.Extent
	awkward linebreak.Cost
	// block is the card's own, which lies within the extent of its set.
	block layout.Block
	// smaller is by what share of its size the block is shrunk to lie there.
	smaller float64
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
				m[p][i] = way{Extent: block.Extent(), awkward: awkward, block: block}
			} else if i >= shaped.MostLines() {
				m[p][i] = m[p][i-1] // it has no more, but another of its set may
			}
		}
	}
	return m, nil
}

// narrow shrinks the hero of m, where it has a line that is wider than some capitals.
func (m *measures) narrow(widest float64) {
	for i, w := range m[hero] {
		if share := widest / w.Width(); share < 1 {
			m[hero][i].smaller, m[hero][i].Widths = 1-share, nil
			for _, width := range w.Widths {
				m[hero][i].Widths = append(m[hero][i].Widths, share*width)
			}
		}
	}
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

func (d *director) fonts() [parts]*font.Font {
	t := &d.theme
	return [parts]*font.Font{t.lead, t.display, t.lead, t.text, t.text}
}

// measures returns those of the card's first message, its note and its signature.
func (d *director) measures() (*measures, error) {
	m, err := measure(d.Set.textsOf(d.Words), d.fonts())
	if err == nil && d.Set != nil {
		all := d.Set.common(d.fonts())
		m.narrow(all.widest)
		m.hold(&all.measures)
	}
	return m, err
}
