// Package linebreak says where a line may end, and how well that reads.
//
// Unicode's rules (UAX #14) give the places. They allow a break between any two
// Chinese or Japanese characters and none within Thai, which suits a page. A
// greeting is a few words and a name, so here both must stay whole.
package linebreak

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"
)

// A Cost says how badly it reads to end a line at some place.
type Cost float64

// The costs.
const (
	Pause      Cost = 0    // after punctuation
	MidPhrase  Cost = 0.2  // between two words
	Tight      Cost = 0.35 // between words that belong together
	LastResort Cost = 0.6  // in a long stretch with no better place, perhaps within a word
	Never      Cost = math.MaxFloat32
)

// Costs returns the cost of ending a line after each of chars, which are the
// grapheme clusters of one paragraph. A line ends before spaces, never after one.
func Costs(chars []string) []Cost {
	if len(chars) == 0 {
		return nil
	}
	t := newText(chars)
	costs := slices.Repeat([]Cost{Never}, len(chars))
	for next := 1; next < len(chars); next++ {
		if isSpace(t.bases[next]) || t.bases[next] == '\u00a0' {
			continue
		}
		last := next - 1
		for last >= 0 && isSpace(t.bases[last]) {
			last--
		}
		if last >= 0 && !Closes(t.bases[next]) && !opens(t.bases[last]) {
			costs[last] = t.cost(last, next)
		}
	}
	costs[len(costs)-1] = Pause
	t.spareShortStretches(costs)
	return costs
}

// A text is a paragraph. Its slices have an entry for each character.
type text struct {
	chars   []string
	bases   []rune
	allowed []bool // whether Unicode lets a line start here
	words   []edge // how the start of each lies to the words that we know
}

func newText(chars []string) text {
	t := text{chars: chars, words: findWords(chars)}
	var s segmenter.Segmenter
	s.Init([]rune(strings.Join(chars, "")))
	starts := map[int]bool{}
	for lines := s.LineIterator(); lines.Next(); {
		starts[lines.Line().Offset] = true
	}
	offset := 0
	for _, c := range chars {
		base, _ := utf8.DecodeRuneInString(c)
		t.bases, t.allowed = append(t.bases, base), append(t.allowed, starts[offset])
		offset += utf8.RuneCountInString(c)
	}
	return t
}

// cost judges a break between two characters with only spaces between them.
func (t text) cost(last, next int) Cost {
	a, b := t.bases[last], t.bases[next]
	switch spaced := next > last+1; {
	case !spaced && needsDictionary(a) && needsDictionary(b):
		return t.withinThai(next)
	case !t.allowed[next], last == 0 && unicode.Is(unicode.Pd, a): // the dash of a signature
		return Never
	case spaced && t.isTitle(last):
		return Tight
	case spaced && (a == '&' || unicode.Is(unicode.So, b) && !unicode.IsPunct(a)):
		return MidPhrase
	case spaced && (unicode.IsPunct(a) || unicode.Is(unicode.So, a) || isUnspaced(a) && isUnspaced(b)):
		return Pause
	case spaced:
		return MidPhrase
	case strings.ContainsRune("-‐–/・·゠", a): // as in Anne-Marie
		return LastResort
	case unicode.IsPunct(a):
		return Pause
	case unicode.Is(unicode.Hangul, a) || unicode.Is(unicode.Hangul, b):
		return LastResort
	case isIdeographic(a) && isIdeographic(b):
		return t.withinIdeographs(next)
	case unicode.IsDigit(a) && isIdeographic(b), unicode.Is(unicode.Hiragana, b): // 2027年, Annaさん
		return LastResort
	}
	return Tight
}

// isTitle reports whether a word such as "Dr." or an initial ends at last.
func (t text) isTitle(last int) bool {
	start := last
	for start > 0 && !isSpace(t.bases[start-1]) {
		start--
	}
	word := strings.Join(t.chars[start:last+1], "")
	return last == start+1 && unicode.IsUpper(t.bases[start]) && t.bases[last] == '.' ||
		slices.Contains([]string{"Mr", "Mrs", "Ms", "Dr", "Prof", "St", "Mme", "Sr", "Sra"}, strings.TrimSuffix(word, "."))
}

// spareShortStretches takes the last resorts out of whatever is short enough to
// fit a line, and keeps them from leaving a character or two alone.
func (t text) spareShortStretches(costs []Cost) {
	const longest, shortest = 20, 4 // in the widths of a letter
	start := 0
	for end, cost := range costs {
		if cost >= LastResort {
			continue
		}
		whole, before := width(t.bases[start:end+1]), 0
		for i := start; i < end; i++ {
			if before += width(t.bases[i : i+1]); whole <= longest || min(before, whole-before) < shortest {
				costs[i] = Never
			}
		}
		start = end + 1
	}
}

func width(bases []rune) (n int) {
	for _, r := range bases {
		switch {
		case isIdeographic(r) || unicode.Is(unicode.Hangul, r):
			n += 2
		case !isSpace(r):
			n++
		}
	}
	return n
}

// isSpace includes the space of no width, with which some people mark the words of Thai.
func isSpace(r rune) bool { return r == ' ' || r == '\u200b' }

// Closes reports whether r belongs to what comes before it, and so must not
// begin a line.
func Closes(r rune) bool {
	return unicode.In(r, unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation) || strings.ContainsRune("…‥%ー々〜～ๆฯぁぃぅぇぉっゃゅょァィゥェォッャュョ", r)
}

// opens leaves out “, which closes a quotation in German.
func opens(r rune) bool { return unicode.Is(unicode.Ps, r) || strings.ContainsRune("¡¿«", r) }
