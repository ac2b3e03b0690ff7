package card

import (
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/source/font"
)

// A Set is the words of some cards that are to match. It is safe for concurrent use.
type Set struct {
	all []Words
	// The greetings all start with prefix and end with suffix. What differs is the hero.
	prefix, suffix string

	mu       sync.Mutex
	measured map[[parts]*font.Font]*common
	choices  map[choice]bool
	soups    map[soupKey][]*cells.Set
}

// NewSet returns that of some cards.
func NewSet(all []Words) *Set {
	s := &Set{all: all, measured: map[[parts]*font.Font]*common{}, choices: map[choice]bool{}, soups: map[soupKey][]*cells.Set{}}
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

// A common is the measures that hold every card of a set, once no hero is wider than widest.
type common struct {
	measures
	widest float64
}

// common returns that of s.
func (s *Set) common(fonts [parts]*font.Font) *common {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.measured[fonts] != nil {
		return s.measured[fonts]
	}
	var each []*measures
	widths, seen := []float64{0}, [parts]map[string]bool{{}, {}, {}, {}, {}}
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
			if each = append(each, m); m[hero] != nil {
				widths = append(widths, m[hero][0].Width())
			}
		}
	}
	// A name far longer than the rest is set smaller, so that they need not be.
	const usualName = 9.5 // capitals
	slices.Sort(widths)
	all := &common{widest: max(usualName, 1.5*widths[(len(widths)-1)*3/4], 0.45*widths[len(widths)-1])}
	for _, m := range each {
		m.narrow(all.widest)
		all.hold(m)
	}
	s.measured[fonts] = all
	return all
}

// A choice is one that depends on a card's pictures.
type choice int

const (
	onPaper choice = iota
	photoBeside
)

// agree returns what the first card of s chose, or if s is nil, a card's own choice.
func (s *Set) agree(c choice, own bool) bool {
	if s == nil {
		return own
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, made := s.choices[c]; !made {
		s.choices[c] = own
	}
	return s.choices[c]
}

// A soupKey says which soup that fills a board is meant.
type soupKey struct {
	size   image.Point
	period int
	seed   uint64
}

// openSoup returns the generations of one, with wavy fronts. A set, if s is not nil, runs each once.
func (s *Set) openSoup(k soupKey) []*cells.Set {
	soup := sweep{size: k.size, between: 36, on: func(image.Point) bool { return true }, phase: func(p image.Point) float64 {
		return (float64(p.X) + 0.35*float64(p.Y) + 3*math.Sin(float64(p.Y)/4.1)) / 26
	}}
	if s == nil {
		return soup.loop(k.period, k.seed)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.soups[k] == nil {
		s.soups[k] = soup.loop(k.period, k.seed)
	}
	return s.soups[k]
}
