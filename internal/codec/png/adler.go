package png

import "github.com/liferender/liferender/internal/raster"

// An adler is the Adler-32 of some bytes, in a form that can be joined to
// another without reading them again: both sums start from 0. Bytes that are
// all zero need only their length.
type adler struct {
	length int
	a, b   int // the sum of the bytes, and of the running sums
}

const adlerModulus = 65521

func adlerOf(p []byte) adler {
	a, b := raster.Sums(p)
	return adler{len(p), a % adlerModulus, b % adlerModulus}
}

// then returns the sums of the bytes of s followed by those of t.
func (s adler) then(t adler) adler {
	return adler{s.length + t.length, (s.a + t.a) % adlerModulus, (s.b + s.a*t.length + t.b) % adlerModulus}
}

func (s adler) checksum() uint32 {
	return uint32((s.b+s.length)%adlerModulus<<16 | (s.a+1)%adlerModulus)
}
