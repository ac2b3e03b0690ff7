package explore

// A record is a run, generation by generation.
type record struct {
	Find
	samples []sample // from generation 0 to Generations
	upright bool     // the mirror of SymmetricFrom is between left and right
}

type sample struct {
	population int
	changes    int // births and deaths since the seed
}

// changes counts the births and deaths between two generations.
func (r *record) changes(from, to int) int { return r.samples[to].changes - r.samples[from].changes }

// lifespan returns the generation in which the run settles. If its cycle was
// too long to be seen closing, as a glider's round a torus can be, that is
// where the population began to repeat.
func (r *record) lifespan() int {
	if r.Period > 0 {
		return r.SettlesAt
	}
	const period = 60 // a multiple of all the common ones
	g := r.Generations - period
	for g >= 0 && r.samples[g].population == r.samples[g+period].population {
		g--
	}
	if repeats := r.Generations - period - g; repeats < period {
		return r.Generations
	}
	return g + 1
}

// story returns a digest of when and how the run ends. It is made of counts of
// cells, so it is the same for a mirror image, or the same run on another board.
func (r *record) story() uint64 {
	const before, after = 24, 4 // generations, either side of settling
	settles := r.lifespan()
	digest := mix(mix(0, uint64(settles)), uint64(r.SymmetricFrom))
	for g := max(settles-before, 0); g < min(settles+after, r.Generations); g++ {
		digest = mix(mix(digest, uint64(r.samples[g].population)), uint64(r.changes(g, g+1)))
	}
	return digest
}

// mix adds a word to a digest.
func mix(digest, word uint64) uint64 {
	x := (digest ^ word + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>29) * 0x94d049bb133111eb
	return x ^ x>>32
}
