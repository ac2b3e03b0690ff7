package font

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/liferender/liferender/internal/source/font/linebreak"
)

// A setting is a text as one row for each typed line.
type setting struct {
	rows []row
	size int
}

// wrapAt breaks the rows where they allow it, to fit width if it can.
func (s setting) wrapAt(width int) (lines []row) {
	for _, r := range s.rows {
		lines = append(lines, r.balanced(width)...)
	}
	return lines
}

// balanced returns r as few lines of like length that end in good places. Only
// a line that cannot be broken is wider than width.
func (r row) balanced(width int) []row {
	if r.width() <= width {
		return []row{r}
	}
	ends := []int{0}
	for i, p := range r {
		if p.ending != linebreak.Never {
			ends = append(ends, i+1)
		}
	}
	line := func(from, to int) row {
		if from == 0 {
			return r[:ends[to]]
		}
		return r[r.afterSpaces(ends[from]):ends[to]]
	}
	// cost[i] is the least for the lines up to ends[i], of which the last starts at ends[start[i]].
	cost, start := make([]float64, len(ends)), make([]int, len(ends))
	for to := 1; to < len(ends); to++ {
		const perLine, perLastResort = 4, 100
		own := perLine + float64(r[ends[to]-1].ending)
		if r[ends[to]-1].ending == linebreak.LastResort {
			own += perLastResort
		}
		cost[to] = math.Inf(1)
		for from := to - 1; from >= 0; from-- {
			short := 1 - float64(line(from, to).width())/float64(width)
			if short < 0 && from < to-1 {
				break
			}
			if sum := cost[from] + own + max(short, 0)*short; sum < cost[to] {
				cost[to], start[to] = sum, from
			}
		}
	}
	var lines []row
	for to := len(ends) - 1; to > 0; to = start[to] {
		lines = append(lines, line(start[to], to))
	}
	slices.Reverse(lines)
	return lines
}

// wrapWithin breaks the rows to fit width, and cuts a word that is too long for any line.
func (s setting) wrapWithin(width int) ([]row, error) {
	for _, r := range s.rows {
		if i := slices.IndexFunc(r, func(p placed) bool { return p.width > width && !p.char.isSpace() }); i >= 0 {
			return nil, fmt.Errorf("%v is %d cells wide and cannot fit a width of %d; allow more width or use a smaller font", r[i].char, r[i].width, width)
		}
	}
	var lines []row
	for _, r := range s.wrapAt(width) {
		for n := 1; n < len(r); n++ {
			if r[:n+1].width() <= width {
				continue
			}
			for n > 1 && (linebreak.Closes(r[n].char.base()) || r[n].char.isSpace()) {
				n--
			}
			lines, r, n = append(lines, r[:n]), r[n:], 0
		}
		lines = append(lines, r)
	}
	return lines, nil
}

// wrapToShape tries many widths for a block that is about as wide as a banner
// or a screen and has lines of like length.
func (s setting) wrapToShape(compact bool) []row {
	// Lengths are in capital heights.
	const chosenLine = 36             // someone who types line breaks means them
	idealAspect, shortLine := 2.7, 15 // about "Merry Christmas!"
	if compact {
		idealAspect, shortLine = 2.2, 9 // about "Happy 2027"
	}
	limit, natural := shortLine*s.size, widest(s.rows)
	if len(slices.DeleteFunc(slices.Clone(s.rows), func(r row) bool { return len(r) == 0 })) > 1 {
		limit = chosenLine * s.size
	}
	if natural <= limit {
		return s.rows
	}
	best, least := s.rows, math.Inf(1)
	for width := natural; width >= 4*s.size; width -= max(width/50, 1) {
		lines := s.wrapAt(width)
		height := (len(lines)-1)*linePitch(lines, s.size) + s.size
		aspect := float64(widest(lines)) / float64(height)
		if cost := math.Abs(math.Log(aspect/idealAspect)) + awkwardness(lines); cost < least {
			best, least = lines, cost
		}
	}
	return best
}

// wrappings returns the least awkward lines for each number of them, from the fewest.
func (s setting) wrappings() (all [][]row) {
	best := map[int][]row{len(s.rows): s.rows}
	narrowest := max(widest(s.wrapAt(1)), 1) // below that, more lines gain nothing
	for width := widest(s.rows); width > narrowest; {
		width = max(width-max(width/50, 1), narrowest)
		lines := s.wrapAt(width)
		if other, ok := best[len(lines)]; !ok || awkwardness(lines) < awkwardness(other) {
			best[len(lines)] = lines
		}
		if len(lines)*s.size > 6*width { // taller than any canvas
			break
		}
	}
	for _, n := range slices.Sorted(maps.Keys(best)) {
		// Among many lines, one more hardly changes the shape.
		if last := len(all) - 1; last < 0 || n-len(all[last]) > len(all[last])/16 {
			all = append(all, best[n])
		}
	}
	return all
}

// awkwardness is least for lines of equal width that end where a reader pauses.
// A bad break counts in full, however many good ones there are.
func awkwardness(lines []row) float64 {
	sum, width, worst := 0.0, float64(widest(lines)), linebreak.MidPhrase
	for _, r := range lines {
		short := 1 - float64(r.width())/width
		sum += short * short
		if len(r) > 0 {
			ending := min(r[len(r)-1].ending, linebreak.LastResort)
			sum, worst = sum+float64(ending), max(worst, ending)
		}
	}
	return sum/float64(len(lines)) + float64(worst-linebreak.MidPhrase)
}
