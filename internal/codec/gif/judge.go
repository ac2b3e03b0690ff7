package gif

// A full table is stale if its latest trialTokens cost stalePercent of its
// average. Less of either mistakes a quiet stretch of a soup for a new scene.
const (
	trialTokens  = 512
	stalePercent = 125
)

// mostCodes is the size of stb_image's table. That decoder, which many game
// engines embed, goes on counting strings once GIF's table is full, and gives up
// on the file when its own is.
const mostCodes = 8192

// progress is how far the parse of a frame has come.
type progress struct {
	tokens, runs int
}

// A cost is the bits that some runs took. Empty space would make nonsense of
// bits a pixel.
type cost struct {
	bits, runs int
}

// reaches reports whether c's bits a run are at least a percentage of d's.
func (c cost) reaches(percent int, d cost) bool {
	return 100*float64(c.bits)*float64(d.runs) >= float64(percent)*float64(d.bits)*float64(c.runs)
}

// A judge decides when to clear a full table. GIF allows a full table to stay
// in use, and learning a new one is dear, so it stays for as long as it fits
// the picture, up to mostCodes.
type judge struct {
	literalWidth int
	earlier      int      // bits up to the latest clear code
	cleared      progress // just after that code
	asked        progress // at the latest verdict; equal to cleared before the first
	learning     cost     // of all the tables that have filled, while they grew
}

// bits returns the size of the frame's first n tokens.
func (j *judge) bits(n int) int { return j.earlier + codeBits(n-j.cleared.tokens, j.literalWidth) }

// deadline returns the number of tokens at which the table must be cleared.
func (j *judge) deadline() int { return j.cleared.tokens + mostCodes - 1<<j.literalWidth - 1 }

// due returns the number of tokens at which stale has enough to go on.
func (j *judge) due() int { return min(j.asked.tokens+trialTokens, j.deadline()) }

// stale reports whether the full table has lately done clearly worse than over
// its whole life, which is what a new table can be expected to do, or has met
// its deadline.
func (j *judge) stale(now progress) bool {
	if now.tokens < j.due() {
		return false
	}
	since, life := j.asked, cost{j.bits(now.tokens) - j.earlier, now.runs - j.cleared.runs}
	j.asked = now
	if since == j.cleared {
		j.learning = cost{j.learning.bits + life.bits, j.learning.runs + life.runs}
		return false
	}
	late := cost{maxCodeWidth * (now.tokens - since.tokens), now.runs - since.runs}
	return now.tokens >= j.deadline() || late.reaches(stalePercent, life)
}

// restart notes a clear code.
func (j *judge) restart(now progress) {
	j.earlier, j.cleared, j.asked = j.bits(now.tokens), now, now
}

// regrets reports whether, over a whole frame, full tables did worse than
// growing ones. They do where the colours drift, as in a glow.
func (j *judge) regrets(end progress) bool {
	return j.earlier > 0 && cost{j.bits(end.tokens), end.runs}.reaches(100, j.learning)
}
