package states

import (
	"image"
	"slices"
	"sync/atomic"

	"github.com/liferender/liferender/internal/base/spare"
	"github.com/liferender/liferender/internal/cells"
	"github.com/liferender/liferender/internal/rule"
)

// sums is a Larger than Life rule made ready for windows. It never changes.
//
// Take running sums of the cells along some directions, one after another, and the
// differences of the neighbourhood along the same. The count of a cell is then the sum
// of those differences, or taps, each times the running sum under it. Most are 0: a
// square of any size leaves 4, a diamond 8, and a circle a few for each row.
type sums struct {
	rule.Sums
	rule       rule.Rule
	directions []image.Point
	taps       []tap
	// margin is how far around its cells a window must reach.
	margin int
	// flips, if not nil, say that it is a square that decideBoxes takes.
	flips []flip
}

type tap struct {
	at     image.Point
	weight int32
}

var lastSums atomic.Pointer[sums]

func summed(r rule.Rule) *sums {
	if s := lastSums.Load(); s != nil && s.rule == r {
		return s
	}
	s := &sums{Sums: r.Sums(), rule: r}
	s.margin = s.Range + 3
	// A difference reaches a cell further, and a border of one more spares tests.
	size, count := 2*s.margin+3, 0
	weights := make([]int8, size*size)
	for y := -s.Range; y <= s.Range; y++ {
		for x := -s.Range; x <= s.Range; x++ {
			if s.Counts(x, y) {
				weights[(y+size/2)*size+x+size/2], count = 1, count+1
			}
		}
	}
	if across := 2*s.Range + 1; count == across*across {
		s.flips = flipsOf(s.Next)
	}
	if s.flips != nil {
		s.margin = s.Range
	} else {
		s.choose(weights, size, nil, []image.Point{{1, 0}, {0, 1}, {1, 1}, {-1, 1}})
	}
	lastSums.Store(s)
	return s
}

// choose adopts the directions that leave the fewest taps: those taken, and any of the rest.
func (s *sums) choose(weights []int8, size int, taken, rest []image.Point) {
	count := 0
	for _, weight := range weights {
		count += int(uint8(weight|-weight) >> 7)
	}
	if len(taken) > 0 && (s.taps == nil || count+2*len(taken) < len(s.taps)+2*len(s.directions)) {
		s.taps, s.directions = nil, slices.Clone(taken)
		for i, weight := range weights {
			if weight != 0 {
				s.taps = append(s.taps, tap{image.Pt(i%size-size/2, i/size-size/2), int32(weight)})
			}
		}
	}
	for i, d := range rest {
		differences := slices.Clone(weights)
		for j, ahead := range weights[d.Y*size+d.X:] {
			differences[j] -= ahead
		}
		s.choose(differences, size, append(taken, d), rest[i+1:])
	}
}

// work returns that of deciding a rectangle.
func (s *sums) work(size image.Point) int64 {
	seen, decided := (size.X+2*s.margin)*(size.Y+2*s.margin), size.X*size.Y
	return int64(4 + (seen*(1+4*len(s.directions))+decided*(8+2*len(s.taps)))/512)
}

// A window is some cells with their margin, and what one goroutine needs to decide them.
type window struct {
	size    image.Point
	stride  int
	cells   []uint8 // 1 for a live cell
	columns []uint8
	row     []uint64
	running []int32
	counts  []int32
}

// decide fills j.live, which is zero, from the window around it.
func (s *sums) decide(w *window, j *job) {
	if s.flips != nil {
		s.decideBoxes(w, j)
		return
	}
	s.run(w)
	width, words := j.rect.Dx(), cells.Keys(j.rect).Dx()
	for y := range j.rect.Dy() {
		w.counts = spare.Zeroed(w.counts, width)
		under := func(t tap) []int32 { return w.running[(y+s.margin+t.at.Y)*w.size.X+s.margin+t.at.X:][:width] }
		for taps := range slices.Chunk(s.taps, 4) {
			var four [4]tap
			copy(four[:], taps)
			weights := [4]int32{four[0].weight, four[1].weight, four[2].weight, four[3].weight}
			addTaps(w.counts, &weights, under(four[0]), under(four[1]), under(four[2]), under(four[3]))
		}
		centres, live, offset := w.cells[(y+s.margin)*w.stride+s.margin:][:width], j.live[y*words:], j.rect.Min.X&(side-1)
		for x := 0; x < width; offset = 0 {
			end := min(x+side-offset, width)
			live[0], live, x = lookUp(s.Next, w.counts[x:end], centres[x:end])<<offset, live[1:], end
		}
	}
}

func addTapsPortable(counts []int32, weights *[4]int32, a, b, c, d []int32) {
	a, b, c, d = a[:len(counts)], b[:len(counts)], c[:len(counts)], d[:len(counts)]
	wa, wb, wc, wd := weights[0], weights[1], weights[2], weights[3]
	for x := range counts {
		counts[x] += wa*a[x] + wb*b[x] + wc*c[x] + wd*d[x]
	}
}

// lookUp returns a bit for each of up to 64 cells that is to live.
func lookUp(next []uint8, counts []int32, centres []uint8) (word uint64) {
	centres = centres[:len(counts)]
	for x := len(counts) - 1; x >= 0; x-- {
		word = 2*word + uint64(next[2*int(counts[x])+int(centres[x])])
	}
	return word
}

// run takes the running sums of a window. They may overflow, as their differences do not.
func (s *sums) run(w *window) {
	width := w.size.X
	w.running = slices.Grow(w.running[:0], width*w.size.Y)[:width*w.size.Y]
	for y := range w.size.Y {
		row, keep, sum := w.running[y*width:][:width], int32(0), int32(0)
		if s.directions[0].Y == 0 {
			keep = -1
		}
		for x, live := range w.cells[y*w.stride:][:width] {
			sum = sum&keep + int32(live)
			row[x] = sum
		}
	}
	// A sum that leaves by one side comes in by the other, where no count can tell.
	for _, d := range s.directions {
		if d.Y != 0 {
			ahead := w.running[width+d.X:]
			for i := range ahead {
				ahead[i] += w.running[i]
			}
		}
	}
}
