package explore

import (
	"cmp"
	"image"
	"slices"

	"github.com/liferender/liferender/internal/cells"
)

// An entry is a find with its place in a ranking.
type entry struct {
	Find
	score  float64
	story  uint64 // equal for duplicates
	offset int    // the squared distance of the seed from the centre, in half cells
}

func newEntry(r *record, s *Search) entry {
	d := r.At.Mul(2).Add(s.Pattern.Box.Size()).Sub(image.Pt(r.Board.Width, r.Board.Height))
	return entry{Find: r.Find, score: s.Want.score(r), story: r.story(), offset: d.X*d.X + d.Y*d.Y}
}

// compare puts the better entry first. Among equals that is the one with the
// smallest board, and then the one that is most nearly centred.
func compare(a, b entry) int {
	return cmp.Or(
		cmp.Compare(b.score, a.score),
		cmp.Compare(a.Board.Width*a.Board.Height, b.Board.Width*b.Board.Height),
		cmp.Compare(a.offset, b.offset),
		cmp.Compare(a.Board.Height, b.Board.Height),
		cells.Compare(b.At, a.At),
		cmp.Compare(a.RandomSeed, b.RandomSeed),
	)
}

// A ranking keeps the best entry of each of the best few stories. It ends up
// the same in whatever order they are added.
type ranking struct {
	limit   int
	entries []entry // best first
}

func (r *ranking) add(e entry) {
	place, _ := slices.BinarySearchFunc(r.entries, e, compare)
	if e.score == 0 || place >= r.limit {
		return
	}
	twin := slices.IndexFunc(r.entries, func(other entry) bool { return other.story == e.story })
	if twin >= place {
		r.entries = slices.Delete(r.entries, twin, twin+1)
	} else if twin >= 0 {
		return
	}
	r.entries = slices.Insert(r.entries, place, e)
	r.entries = r.entries[:min(len(r.entries), r.limit)]
}

func (r *ranking) finds() []Find {
	finds := make([]Find, len(r.entries))
	for i, e := range r.entries {
		finds[i] = e.Find
	}
	return finds
}
