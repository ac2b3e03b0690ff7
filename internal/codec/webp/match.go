package webp

import (
	"math/bits"
	"slices"
)

// A match says that pixels from inside one run on have occurred before.
type match struct {
	run     int32  // where it starts
	from    int32  // the first pixel that it can cover, within that run
	to      int32  // the pixel after the last
	lastRun int32  // the run that holds pixel to; the run count at the end
	code    uint32 // its distance code
}

// keyRuns is the number of whole runs in the key of each hash chain.
var keyRuns = [...]int{0, 1, 3, 7}
var depths = [...]int{4, 8, 8, 8}
var longMatch int32 = 24

// A matcher finds the matches of a band.
type matcher struct {
	band
	distances distanceCodes
	matches   []match // in the order of their runs
	chains    [len(keyRuns)]chain
	sources   []int32
	above     int32 // the run that holds the pixel above the current one
}

// A chain links each run to the latest earlier run with the same hash. Runs
// are counted from 1 here, so that 0 ends a chain.
type chain struct {
	heads, links []int32
}

func (m *matcher) findMatches() {
	m.matches, m.above = m.matches[:0], 0
	hashBits := bits.Len(uint(len(m.runs)))
	for i := range m.chains {
		c := &m.chains[i]
		c.heads = append(c.heads[:0], make([]int32, 1<<hashBits)...)
		c.links = append(c.links[:0], make([]int32, len(m.runs)+1)...)
	}
	var skipTo int32
	for i := range int32(len(m.runs)) {
		y := (m.starts[i+1] - 1) / m.width
		if i < skipTo {
			if int(y+1) == len(m.twins) || m.twins[y+1] != 1 {
				m.insert(i, hashBits)
			}
			continue
		}
		m.insert(i, hashBits)
		first := len(m.matches)
		m.search(i, y)
		for _, found := range m.matches[first:] {
			if found.lastRun-i >= longMatch && found.from == m.starts[i] {
				skipTo = max(skipTo, found.lastRun-2)
			}
		}
	}
}

func (m *matcher) insert(i int32, hashBits int) {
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
		key := hash<<8 + uint64(rest[n].value())
		if whole == 0 {
			key += uint64(m.runs[i]) << 16
		}
		c := &m.chains[k]
		head := &c.heads[key*multiplier>>(64-hashBits)]
		c.links[i+1], *head = *head, i+1
	}
}

func (m *matcher) search(i, y int32) {
	first := len(m.matches)
	end := m.starts[i+1]
	if end > m.width {
		for m.starts[m.above+1] < end-m.width {
			m.above++
		}
		m.try(first, i, m.above, m.width)
	}
	if distance := m.twins[y] * m.width; distance > m.width && distance <= maxDistance {
		j, _ := slices.BinarySearch(m.starts, end-distance)
		m.try(first, i, int32(j-1), distance)
	}
	nearest := i
	for k := range m.chains {
		links := m.chains[k].links
		j := links[i+1] - 1
		for range depths[k] {
			distance := end - m.starts[j+1]
			if j < 0 || distance > maxDistance {
				break
			}
			if j < nearest || k == 1 {
				m.try(first, i, j, distance)
				nearest = j
			}
			j = links[j+1] - 1
		}
	}
}

// try adds the match of run i with the pixels at a distance, the last of which
// is in run j, unless one of the matches from first on is as good.
func (m *matcher) try(first int, i, j, distance int32) {
	runs := m.runs
	if runs[i].value() != runs[j].value() {
		return
	}
	found := match{run: i, from: max(m.starts[i], m.starts[j]+distance), to: m.starts[i+1], lastRun: i + 1}
	if m.starts[j+1]+distance == found.to {
		a, b := int(i+1), int(j+1)
		for a < len(runs) && runs[a] == runs[b] {
			a, b = a+1, b+1
		}
		found.to, found.lastRun = m.starts[a], int32(a)
		if a < len(runs) && runs[a].value() == runs[b].value() {
			if found.to += min(runs[a], runs[b]).length(); runs[a] < runs[b] {
				found.lastRun++
			}
		}
	}
	found.code = m.distances.code(distance)
	for _, other := range m.matches[first:] {
		if other.from <= found.from && other.to >= found.to && other.code <= found.code {
			return
		}
	}
	m.matches = append(m.matches, found)
}
