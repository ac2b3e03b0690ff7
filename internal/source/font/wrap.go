package font

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// wrap breaks rows to fit o.Width cells, or to a pleasing shape if that is 0.
func wrap(rows []row, o Options, size int) ([]row, error) {
	width := o.Width
	if width == 0 {
		return wrapToShape(rows, size, o.Compact), nil
	}
	for _, r := range rows {
		if i := slices.IndexFunc(r, func(p placed) bool { return p.width > width }); i >= 0 {
			return nil, fmt.Errorf("%v is %d cells wide and cannot fit a width of %d; allow more width or use a smaller font", r[i].char, r[i].width, width)
		}
	}
	var lines []row
	for _, r := range wrapAt(rows, width) {
		// A word that is too long for any line is cut.
		for n := 1; n < len(r); n++ {
			if r[:n+1].width() > width {
				lines, r, n = append(lines, r[:n]), r[n:], 0
			}
		}
		lines = append(lines, r)
	}
	return lines, nil
}

// wrapToShape tries many widths for a block that is about as wide as a banner
// or a screen and has lines of like length.
func wrapToShape(rows []row, size int, compact bool) []row {
	// Lengths are in capital heights.
	const chosenLine = 36             // someone who types line breaks means them
	idealAspect, shortLine := 2.7, 15 // about "Merry Christmas!"
	if compact {
		idealAspect, shortLine = 2.2, 9 // about "Happy 2027"
	}
	limit, natural := shortLine*size, widest(rows)
	if len(slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return len(r) == 0 })) > 1 {
		limit = chosenLine * size
	}
	if natural <= limit {
		return rows
	}
	best, least := rows, math.Inf(1)
	for width := natural; width >= 4*size; width -= max(width/50, 1) {
		lines := wrapAt(rows, width)
		height := (len(lines)-1)*linePitch(lines, size) + size
		aspect := float64(widest(lines)) / float64(height)
		if cost := math.Abs(math.Log(aspect/idealAspect)) + awkwardness(lines); cost < least {
			best, least = lines, cost
		}
	}
	return best
}

// awkwardness is least for lines of equal width that end where a reader pauses.
func awkwardness(lines []row) float64 {
	const midPhrase = 0.2
	sum, width := 0.0, float64(widest(lines))
	for _, r := range lines {
		short := 1 - float64(r.width())/width
		sum += short * short
		if len(r) > 0 && !unicode.IsPunct(r[len(r)-1].char.base()) {
			sum += midPhrase
		}
	}
	return sum / float64(len(lines))
}

// wrapAt fills each line with as many words as fit in width, and at least one.
func wrapAt(rows []row, width int) []row {
	var lines []row
	for _, r := range rows {
		start, end := 0, 0 // the line so far
		for next := 1; next <= len(r); next++ {
			if next < len(r) && !canBreak(r[next-1].char, r[next].char) {
				continue
			}
			if end > start && r[start:next].width() > width {
				lines = append(lines, r[start:end])
				for start = end; r[start].char == space; {
					start++
				}
			}
			end = next
		}
		lines = append(lines, r[start:])
	}
	return lines
}

// canBreak reports whether a line may end between last and next.
func canBreak(last, next character) bool {
	const (
		opening = "([{“‘（「『【〈《〔"
		closing = ".,:;!?)]}”’…、。，．：；！？）」』】〉》〕ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
	)
	switch {
	case last.isSpace() || next == noBreakSpace:
		return false
	case next == space:
		return true
	}
	// Chinese and Japanese have no spaces, and break between any two characters.
	unspaced := func(c character) bool { return c.isWide() && !unicode.Is(unicode.Hangul, c.base()) }
	return (unspaced(last) || unspaced(next)) && !strings.Contains(opening, string(last)) && !strings.Contains(closing, string(next))
}
