package explore

import "math"

// A Want says which runs are the best.
type Want int

const (
	// Long wants the run that settles last.
	Long Want = iota
	// Lively wants the most change, for the size of the board, in the first
	// few hundred generations.
	Lively
	// Symmetric wants the most change after the cells have become a mirror
	// image of themselves.
	Symmetric
	// Loop wants a final cycle that is both long and busy.
	Loop
	// Vanish wants the run that dies out last.
	Vanish
)

// score rates a run. A run that scores 0 is not what was wanted at all.
func (w Want) score(r *record) float64 {
	switch w {
	case Long:
		return float64(1 + r.lifespan())
	case Lively:
		// A total would always pick the largest board, a density the smallest.
		const watched = 400
		return float64(1+r.changes(0, min(r.lifespan(), watched))) / math.Sqrt(float64(r.Board.Width*r.Board.Height))
	case Symmetric:
		return symmetryScore(r)
	case Loop:
		// Beyond this, a longer period is only a glider on a longer way round.
		const longest = 60
		if r.Period > 1 {
			return float64(r.changes(r.SettlesAt, r.Generations)) / float64(r.Period) * float64(min(r.Period, longest)-1)
		}
	case Vanish:
		if r.Period == 1 && r.Population == 0 {
			return float64(1 + r.SettlesAt)
		}
	}
	return 0
}

func symmetryScore(r *record) float64 {
	if r.SymmetricFrom < 0 {
		return 0
	}
	// A few generations of the final cycle count, so that a pulsar beats a block.
	const cycle = 4
	end := min(max(r.lifespan(), r.SymmetricFrom)+min(r.Period, cycle), r.Generations)
	score := float64(1 + r.changes(r.SymmetricFrom, end))
	if r.upright {
		score *= 2 // faces and hearts have their mirror upright
	}
	return score
}
