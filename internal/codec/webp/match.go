package webp

import (
	"math/bits"
	"slices"

	"github.com/liferender/liferender/internal/base/spare"
)

// A match says that some pixels of a band have occurred before. It starts in
// one run and covers at least the end of that run.
type match struct {
	from, to int32  // the pixels, half-open
	endRun   int32  // the run that holds pixel to; the run count at the very end
	code     uint32 // the distance code
}

// longMatch is a number of runs. A match this long is as good as chosen, so
// the runs within it are not searched: that is what makes repeated rows cheap.
const longMatch = 32

// A band gets about searchBudget steps along each chain in all, so that small
// pictures are searched deeply and large ones quickly.
const (
	searchBudget       = 1 << 16
	minDepth, maxDepth = 2, 32
)

// keyRuns has, for each hash chain, the number of whole runs in its key. The
// key of run i is its value, that many runs after it, and the value of the
// next. The lengths at both ends are left out, as a match may cut them.
var keyRuns = [...]int{1, 3, 7}

// A chain links each run to the latest earlier run with the same hash. Runs
// are counted from 1 here, so that 0 ends a chain.
type chain struct {
	heads, links []int32
}

// A matcher finds the matches of a band.
type matcher struct {
	band
	distances distanceCodes
	// matches[firsts[i]:firsts[i+1]] are those that start in run i.
	matches []match
	firsts  []int32

	chains   [len(keyRuns)]chain
	hashBits int
	depth    int   // how many links of each chain to follow
	above    int32 // a run near the pixel above the current one
}

func (m *matcher) findMatches() {
	m.reset()
	var resume int32 // the next run to search
	for i := range int32(len(m.runs)) {
		m.firsts = append(m.firsts, int32(len(m.matches)))
		y := (m.starts[i+1] - 1) / m.width
		// Of several equal rows, only the last is the nearest source.
		if repeated := int(y+1) < len(m.twins) && m.twins[y+1] == 1; i >= resume || !repeated {
			m.link(i)
		}
		if i < resume {
			continue
		}
		m.searchAbove(i, y)
		m.searchChains(i)
		for _, found := range m.matches[m.firsts[i]:] {
			if found.endRun-i >= longMatch && found.from == m.starts[i] {
				resume = max(resume, found.endRun-2)
			}
		}
	}
	m.firsts = append(m.firsts, int32(len(m.matches)))
}

func (m *matcher) reset() {
	m.matches, m.firsts, m.above = m.matches[:0], m.firsts[:0], 0
	m.depth = min(max(searchBudget/len(m.runs), minDepth), maxDepth)
	m.hashBits = bits.Len(uint(len(m.runs)))
	for i := range m.chains {
		c := &m.chains[i]
		c.heads, c.links = spare.Zeroed(c.heads, 1<<m.hashBits), spare.Zeroed(c.links, len(m.runs)+1)
	}
}

// link puts run i at the head of its chains.
func (m *matcher) link(i int32) {
	const multiplier = 0x9e3779b97f4a7c15
	rest := m.runs[i+1:]
	hash, n := uint64(m.runs[i].value()), 0
	for k, whole := range keyRuns {
		if whole >= len(rest) {
			return
		}
		for ; n < whole; n++ {
			hash = bits.RotateLeft64(hash*multiplier, 32) + uint64(rest[n])
		}
		c := &m.chains[k]
		head := &c.heads[(hash<<8+uint64(rest[n].value()))*multiplier>>(64-m.hashBits)]
		c.links[i+1], *head = *head, i+1
	}
}

// searchAbove tries run i, which ends in row y, against the row above, straight
// and aslant as the edges of round cells run, and against its twin row.
func (m *matcher) searchAbove(i, y int32) {
	end := m.starts[i+1]
	for _, distance := range [...]int32{m.width, m.width + 1, m.width - 1} {
		last := end - 1 - distance
		if distance < 1 || last < 0 {
			continue
		}
		for m.starts[m.above+1] <= last {
			m.above++
		}
		for m.starts[m.above] > last {
			m.above--
		}
		m.try(i, m.above, distance)
	}
	if distance := m.twins[y] * m.width; m.twins[y] > 1 && distance <= maxDistance {
		next, _ := slices.BinarySearch(m.starts, end-distance)
		m.try(i, int32(next-1), distance)
	}
}

// searchChains tries the earlier runs that share a key with run i, from near
// to far. Longer keys reach further back.
func (m *matcher) searchChains(i int32) {
	tried := i
	for _, c := range &m.chains {
		j := c.links[i+1] - 1
		for range m.depth {
			distance := m.starts[i+1] - m.starts[j+1]
			if j < 0 || distance > maxDistance {
				break
			}
			if j < tried {
				m.try(i, j, distance)
				tried = j
			}
			j = c.links[j+1] - 1
		}
	}
}

// try adds the match at a distance that takes the last pixel of run i into
// run j, unless run i has one already that is as long and as near.
func (m *matcher) try(i, j, distance int32) {
	if m.runs[i].value() != m.runs[j].value() {
		return
	}
	found := match{max(m.starts[i], m.starts[j]+distance), m.starts[i+1], i + 1, m.distances.code(distance)}
	if m.starts[j+1]+distance == found.to {
		found.to, found.endRun = m.extend(i+1, j+1)
	}
	for _, other := range m.matches[m.firsts[i]:] {
		if other.from <= found.from && other.to >= found.to && other.code <= found.code {
			return
		}
	}
	m.matches = append(m.matches, found)
}

// extend returns the first pixel, and its run, at which the pixels from run i
// on differ from those from the earlier run j on.
func (m *matcher) extend(i, j int32) (pixel, run int32) {
	runs, count := m.runs, int32(len(m.runs))
	for i < count && runs[i] == runs[j] {
		i, j = i+1, j+1
	}
	switch {
	case i == count || runs[i].value() != runs[j].value():
		return m.starts[i], i
	case runs[i].length() < runs[j].length():
		return m.starts[i+1], i + 1
	}
	return m.starts[i] + runs[j].length(), i
}
