package gif

// A full table is stale if its latest trialTokens cost stalePercent of its
// average. Less of either mistakes a quiet stretch of a soup for a new scene.
const (
	trialTokens  = 512
	stalePercent = 125
)

// progress is how far the parse of a frame has come.
type progress struct {
	tokens, runs int
}

// A judge decides when to clear a full table. GIF allows a full table to stay
// in use, and learning a new one is dear, so it stays for as long as it fits
// the picture. Fit is measured in bits a run, as empty space makes nonsense of
// bits a pixel.
type judge struct {
	literalWidth int
	earlier      int      // bits up to the latest clear code
	cleared      progress // just after that code
	asked        progress // at the latest verdict; equal to cleared before the first
}

// bits returns the size of the frame's first n tokens.
func (j *judge) bits(n int) int { return j.earlier + codeBits(n-j.cleared.tokens, j.literalWidth) }

// due returns the number of tokens at which stale has enough to go on.
func (j *judge) due() int { return j.asked.tokens + trialTokens }

// stale reports whether the full table has lately done clearly worse than over
// its whole life, which is what a new table can be expected to do.
func (j *judge) stale(now progress) bool {
	if now.tokens < j.due() {
		return false
	}
	since := j.asked
	j.asked = now
	if since == j.cleared {
		return false
	}
	lateBits, lateRuns := maxCodeWidth*(now.tokens-since.tokens), now.runs-since.runs
	lifeBits, lifeRuns := j.bits(now.tokens)-j.earlier, now.runs-j.cleared.runs
	return 100*lateBits*lifeRuns >= stalePercent*lifeBits*lateRuns
}

// restart notes a clear code.
func (j *judge) restart(now progress) {
	j.earlier, j.cleared, j.asked = j.bits(now.tokens), now, now
}
